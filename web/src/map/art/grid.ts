import { stroke } from "../canvas";
import { type Box, centreOf, clamp, cornerOf, grown, hexesIn } from "../geometry";
import type { Painter } from "../stage/layers";
import { dark, light, shifted } from "./brush";
import { clipTo } from "./terrain";

/** Hex lines that fade away as the hexes get too small to count. */
export function gridPainter(bounds: Box, overPicture: boolean): Painter {
  return (ctx, { box, orientation, scale, density }) => {
    ctx.globalAlpha = clamp((scale - 12) / 24, 0, 1);
    if (!ctx.globalAlpha) return;
    clipTo(ctx, bounds);
    // Three sides of each hex draw every line once.
    const corners = [0, 1, 2, 3].map((index) => cornerOf([0, 0], index, orientation));
    const lines = new Path2D();
    for (const hex of hexesIn(grown(box, 0.6), orientation)) {
      const { x, y } = centreOf(hex, orientation);
      corners.forEach((corner, index) => {
        lines[index ? "lineTo" : "moveTo"](x + corner.x, y + corner.y);
      });
    }
    // A dark line beside a light one shows on any ground.
    const width = Math.max(overPicture ? 1.5 : 1, Math.floor(density / 64)) / density;
    stroke(ctx, lines, dark(overPicture ? 0.45 : 0.26), width);
    shifted(ctx, width, width, () => stroke(ctx, lines, light(overPicture ? 0.28 : 0.12), width));
  };
}
