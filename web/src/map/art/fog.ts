import { COLOURS, stroke } from "../canvas";
import { type Box, grown, hexesIn, hexKey } from "../geometry";
import type { Painter } from "../stage/layers";
import { fill } from "./brush";
import { EDGES, outlineOf } from "./edges";
import { clipTo } from "./terrain";

/** Darkens every hex outside `clear`, with a soft edge. */
export function veilPainter(bounds: Box, clear: ReadonlySet<number>, opacity: number): Painter {
  return (ctx, { box, orientation, scale }) => {
    const veiled = hexesIn(grown(box, 1.8), orientation).filter((hex) => !clear.has(hexKey(hex)));
    if (!veiled.length) return;
    const shape = outlineOf(veiled, orientation, EDGES.mist);
    ctx.save();
    // A pixel more than the scene, or a thread of what is hidden would show along its edge.
    clipTo(ctx, grown(bounds, 1 / scale));
    ctx.globalAlpha = opacity;
    fill(ctx, shape, COLOURS.table);
    ctx.globalAlpha = opacity * 0.3;
    ctx.lineJoin = "bevel";
    if (opacity === 1) for (const width of [0.12, 0.26, 0.42]) stroke(ctx, shape, COLOURS.table, width);
    ctx.restore();
  };
}
