import { Copy, Ellipsis, SquareDashedMousePointer, Trash2 } from "lucide-preact";
import { selection } from "../state/focus";
import { attempt, audience, type Command, send } from "../state/table";
import { Button, Popover, SelectField, Stepper, Switch } from "../ui";
import { selectingSeveral } from "./play/choosing";
import type { Footprint } from "./tokens/footprint";
import { piecesOf } from "./tokens/standing";

type Edit = Omit<Extract<Command, { type: "EditTokens" }>, "type" | "characters">;

const SIZES: { value: Footprint; label: string }[] = [
  { value: "1", label: "1 hex" },
  { value: "3a", label: "3 hexes" },
  { value: "3b", label: "3 hexes, turned" },
  { value: "7", label: "7 hexes" },
  { value: "19", label: "19 hexes" },
];

/** What the GM can do to the selected tokens as tokens. */
export function TokenMenu() {
  const chosen = piecesOf(selection.value);
  if (!chosen.length || audience.value !== "gm") return null;
  const { token } = chosen[0];
  const characters = chosen.map(({ id }) => id);
  const edit = (change: Edit) => attempt({ type: "EditTokens", characters, ...change });
  return (
    <Popover label="Token options" icon={Ellipsis}>
      {(close) => {
        const closing = (act: () => unknown) => () => {
          close();
          act();
        };
        return (
          <div class="stack token-menu">
            <Switch label="Hidden from players" value={token.hidden} onChange={(hidden) => edit({ hidden })} />
            <Switch label="Under a miniature" value={token.miniature} onChange={(miniature) => edit({ miniature })} />
            <SelectField
              label="Size"
              options={SIZES}
              value={token.footprint}
              onChange={(footprint) => edit({ footprint })}
            />
            <Stepper
              label="Sight"
              hint="In hexes"
              high={200}
              value={token.sight}
              onChange={(sight) => edit({ sight })}
            />
            <Button
              icon={SquareDashedMousePointer}
              onClick={closing(() => {
                selectingSeveral.value = true;
              })}
            >
              Select more
            </Button>
            <div class="row">
              <Button class="grow" icon={Copy} onClick={closing(() => send({ type: "DuplicateTokens", characters }))}>
                Duplicate
              </Button>
              <Button
                class="grow"
                kind="danger"
                icon={Trash2}
                onClick={closing(() => send({ type: "RemoveTokens", characters }))}
              >
                Remove
              </Button>
            </div>
          </div>
        );
      }}
    </Popover>
  );
}
