/** While the GM holds tokens, the fog shows what would be seen from where they are held. */

import { computed, effect, untracked } from "@preact/signals";
import { ask, audience, view } from "../../state/table";
import { sameHex } from "../geometry";
import { suppose } from "../shown";
import { carries } from "./carry";

/** Where each token is held, as JSON, which changes only when a hex does. Empty with nothing to preview. */
const goals = computed(() => {
  const { scene, sees_all } = view.value ?? {};
  const moved = carries.value.filter(({ lead, goal, target }) => !target && !sameHex(goal, lead.token.hex));
  if (!moved.length || audience.value !== "gm" || (sees_all && scene?.daylight === "day")) return "";
  return JSON.stringify(
    Object.fromEntries(moved.flatMap((one) => one.group.map((piece) => [piece.id, one.goalOf(piece)]))),
  );
});

let busy = false;

/** One question at a time. Python and the painter work while the hand moves, and so have little left at the drop. */
async function follow(): Promise<void> {
  busy = true;
  for (let last = ""; goals.peek() && goals.peek() !== last; ) {
    const of = view.peek();
    last = goals.peek();
    const patch = await ask("map.sight_from", { to: JSON.parse(last) }).catch(() => []);
    if (goals.peek() === last) suppose(of, patch);
  }
  busy = false;
}

/** Returns the way to stop. */
export function previewSight(): () => void {
  return effect(() => {
    if (!goals.value) suppose(null, []);
    else if (!busy) void untracked(follow);
  });
}
