/** What happens around the card when it opens or its target changes. */

import { panBy, pose, toScreen } from "../../map/stage/camera";
import { focusMap } from "../../map/stage/navigation";
import { piecesOf } from "../../map/tokens/standing";

/** Slide the map until these tokens are clear of the panel's column, or the first of them nears the other edge. */
export function uncover(characters: string[], panel: HTMLElement): void {
  const { left } = panel.getBoundingClientRect();
  const { scale } = pose.peek();
  const across = piecesOf(characters).map((piece) => toScreen(piece.middle).x);
  const shift = Math.min(Math.max(...across) + scale - left, Math.min(...across) - 2 * scale);
  if (shift > scale / 2) panBy({ x: -shift, y: 0 }, true);
}

/** The map keeps the focus where it has it: its keys aim and change the target, and Enter rolls from there too. */
export function placeFocus(panel: HTMLElement, aims: boolean): void {
  const choice = panel.querySelector<HTMLElement>(".card-picker button");
  if (!choice && document.activeElement?.matches("canvas, .card *")) return;
  if (aims) focusMap();
  else (choice ?? panel).focus({ preventScroll: true });
}
