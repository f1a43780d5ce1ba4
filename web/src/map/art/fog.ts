import { COLOURS, stroke } from "../canvas";
import { type Box, grown, hexesIn, hexKey, type Orientation } from "../geometry";
import type { Painter } from "../stage/layers";
import { fill } from "./brush";
import { EDGES, outlineOf } from "./edges";
import { type Screens, TRIMMED_BY } from "./fogEdges";
import { clipTo } from "./terrain";

/** A dark hex covers nothing farther from its centre than this, its soft edge included. */
const REACH = 1.25;

/** Darkens every hex outside `clear`, with a soft edge. */
export function veilPainter(
  { bounds, orientation }: { bounds: Box; orientation: Orientation },
  clear: ReadonlySet<number>,
  opacity: number,
  screens: Screens,
): Painter {
  const paint: Painter = (ctx, { box, scale }) => {
    const veiled = hexesIn(grown(box, REACH), orientation).filter((hex) => !clear.has(hexKey(hex)));
    if (!veiled.length) return;
    const covers = veiled.map((hex) => screens.coverOf(hex, clear));
    const whole = veiled.filter((_, index) => !covers[index]);
    const shape = outlineOf(whole, orientation, EDGES.mist);
    for (const cover of covers) if (cover) shape.addPath(cover);
    ctx.save();
    // A little more than the scene, or a thread of what is hidden would show along its edge.
    clipTo(ctx, grown(bounds, 2 / scale));
    ctx.globalAlpha = opacity;
    fill(ctx, shape, COLOURS.table);
    ctx.globalAlpha = opacity * 0.3;
    ctx.lineJoin = "bevel";
    if (opacity === 1) for (const width of [0.12, 0.26, 0.42]) stroke(ctx, shape, COLOURS.table, width);
    ctx.restore();
  };
  paint.contents = (box) => {
    const around = hexesIn(grown(box, REACH + TRIMMED_BY), orientation).map(hexKey);
    return [bounds, opacity, screens, ...around.filter((key) => clear.has(key))];
  };
  return paint;
}
