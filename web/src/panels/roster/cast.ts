import type { CharacterView } from "../../bridge/wire";
import { middleOfView } from "../../map/play/placing";
import { drawer } from "../../shell/places";
import { selection } from "../../state/focus";
import { type Command, send } from "../../state/table";

export const SIDES: { value: CharacterView["side"]; label: string }[] = [
  { value: "party", label: "Party" },
  { value: "ally", label: "Ally" },
  { value: "foe", label: "Foe" },
  { value: "neutral", label: "Neutral" },
];

export function openSheet(id: string | undefined): void {
  if (id === undefined) return;
  selection.value = [id];
  drawer.value = "sheet";
}

/** Make a character, and turn to its sheet. */
export async function create(command: Command): Promise<void> {
  openSheet((await send(command))?.created[0]);
}

export async function place(source: string, count = 1): Promise<void> {
  const update = await send({ type: "Place", source, count, hex: middleOfView() });
  if (update) selection.value = update.created;
}
