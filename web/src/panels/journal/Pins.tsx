import { Eye, EyeOff, MapPin, Move, Trash2 } from "lucide-preact";
import { awaitTap } from "../../map/play/placing";
import { openThing } from "../../state/journal";
import { audience, send, view } from "../../state/table";
import { Button, IconButton, Menu, MenuItem } from "../../ui";
import { byName, isolated } from "../../ui/words";

export function pinOnMap({ id, name }: { id: string; name: string }): void {
  awaitTap({
    where: `to put ${isolated(name)}`,
    put: ({ world }) => send({ type: "AddPin", target: id, at: [world.x, world.y] }),
  });
}

/** The pins of the open scene. */
export function Pins() {
  const { pins = {}, scenes = {}, scene } = view.value ?? {};
  const gm = audience.value === "gm";
  const elsewhere = Object.values(scenes).filter(({ id }) => id !== scene?.id);
  if (Object.keys(pins).length === 0 && !(gm && elsewhere.length)) return null;
  return (
    <fieldset class="journal-foot" aria-label="Pins">
      <h3>Pins on this scene</h3>
      {Object.values(pins)
        .sort(byName)
        .map(({ id: pin, kind, target, name, shown }) => (
          <div key={pin} class="journal-pin">
            <Button
              kind="quiet"
              class="journal-row"
              aria-label={`Follow the pin ${name}`}
              onClick={() => openThing(kind, target)}
            >
              <span class="clip">{name}</span>
            </Button>
            {gm && kind !== "scene" && (
              <IconButton
                label={`Players see the pin ${name}`}
                icon={shown ? Eye : EyeOff}
                aria-pressed={shown}
                onClick={() => send({ type: "EditPin", pin, shown: !shown })}
              />
            )}
            {gm && (
              <>
                <IconButton
                  label={`Move the pin ${name}`}
                  icon={Move}
                  onClick={() =>
                    awaitTap({
                      where: `to put ${isolated(name)}`,
                      put: ({ world }) => send({ type: "EditPin", pin, at: [world.x, world.y] }),
                    })
                  }
                />
                <IconButton
                  label={`Remove the pin ${name}`}
                  icon={Trash2}
                  onClick={() => send({ type: "DeletePin", pin })}
                />
              </>
            )}
          </div>
        ))}
      {gm && elsewhere.length > 0 && (
        <Menu kind="quiet" class="add-item" label="Pin another scene here" icon={MapPin} face="Pin another scene here">
          {elsewhere.sort(byName).map((other) => (
            <MenuItem key={other.id} onClick={() => pinOnMap(other)}>
              {other.name}
            </MenuItem>
          ))}
        </Menu>
      )}
    </fieldset>
  );
}
