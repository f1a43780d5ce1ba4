import { signal } from "@preact/signals";
import { Dices } from "lucide-preact";
import { audience, send, view } from "../../state/table";
import { Button, Die, followArrows, Popover, Stepper, Switch } from "../../ui";
import "./tray.css";

const USUAL_SIDES = [4, 6, 8, 10, 12, 20, 100];

const count = signal(1);
const bonus = signal(0);
const secret = signal(false);

export function DiceTray() {
  const gm = audience.value === "gm";
  // The game's own dice come first.
  const kinds = [...new Set([...(view.value?.campaign.dice ?? []), ...USUAL_SIDES])];
  const roll = (sides: number) =>
    send({ type: "RollDice", count: count.value, sides, bonus: bonus.value, secret: gm && secret.value });
  return (
    <Popover label="Dice" kind="quiet" class="tile" icon={Dices} face="Dice" shortcut="d">
      {(close) => (
        <div class="tray stack">
          <fieldset class="tray-dice" aria-label="Tap a die to roll" onKeyDown={followArrows}>
            {kinds.map((sides) => (
              <Button
                key={sides}
                class="tile"
                onClick={() => {
                  close();
                  void roll(sides);
                }}
              >
                <Die sides={sides} face={sides} />
                <span class="unseen">Roll</span> {count.value}d{sides}
              </Button>
            ))}
          </fieldset>
          <Stepper label="How many" low={1} high={100} value={count.value} onChange={(n) => (count.value = n)} />
          <Stepper label="Add" low={-9999} high={9999} value={bonus.value} onChange={(n) => (bonus.value = n)} />
          {gm && <Switch label="Secret" value={secret.value} onChange={(on) => (secret.value = on)} />}
        </div>
      )}
    </Popover>
  );
}
