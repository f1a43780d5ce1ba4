import { Eye, VenetianMask } from "lucide-preact";
import { useState } from "preact/hooks";
import type { SheetView } from "../../bridge/wire";
import { attempt, send } from "../../state/table";
import { Button, TextField } from "../../ui";

/** The name that players know a character by, until the GM reveals the true one. */
export function Disguise({ sheet: { character, alias } }: { sheet: SheetView }) {
  const edit = (alias: string | null) => ({ type: "EditCharacter", character: character.id, alias }) as const;
  const [begun, setBegun] = useState("");
  if (character.side === "party") return null;
  return alias === null ? (
    <Button icon={VenetianMask} onClick={() => send(edit(""), () => setBegun(character.id))}>
      Players see as…
    </Button>
  ) : (
    <>
      <TextField
        label="Players see as"
        hint="On the map, in the turn order and in the log. They get no portrait, but do see the icon and the side."
        autofocus={begun === character.id}
        placeholder={character.known_as}
        value={alias}
        onChange={(typed) => attempt(edit(typed))}
      />
      <Button icon={Eye} onClick={() => send(edit(null))}>
        Reveal who it is
      </Button>
    </>
  );
}
