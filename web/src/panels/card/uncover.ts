import { panBy, pose, toScreen } from "../../map/stage/camera";
import { piecesOf } from "../../map/tokens/standing";

/** Slide the map just far enough that these tokens are not under the panel. */
export function uncover(characters: string[], panel: HTMLElement): void {
  const { left, bottom } = panel.getBoundingClientRect();
  const { scale } = pose.peek();
  const points = piecesOf(characters).map((piece) => toScreen(piece.middle));
  const covered = points.filter(({ x, y }) => x + scale / 2 > left && y < bottom);
  if (covered.length > 0) panBy({ x: left - scale - Math.max(...covered.map(({ x }) => x)), y: 0 }, true);
}
