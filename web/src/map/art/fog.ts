import { COLOURS, stroke } from "../canvas";
import { type Box, grown, hexesIn, hexKey, type Point, shapeWithin } from "../geometry";
import type { Painter } from "../stage/layers";
import { fill } from "./brush";
import { EDGES, outlineOf } from "./edges";
import { type Screens, trimmed } from "./fogEdges";
import { clipTo } from "./terrain";

/** Darkens every hex outside `clear`, with a soft edge. */
export function veilPainter(bounds: Box, clear: ReadonlySet<number>, opacity: number, screens: Screens): Painter {
  const cells = new Map<number, Point[] | null>();
  return (ctx, { box, orientation, scale }) => {
    const veiled = hexesIn(grown(box, 1.8), orientation).filter((hex) => !clear.has(hexKey(hex)));
    if (!veiled.length) return;
    for (const hex of veiled)
      if (!cells.has(hexKey(hex))) cells.set(hexKey(hex), trimmed(hex, orientation, clear, screens));
    const shape = outlineOf(
      veiled.filter((hex) => !cells.get(hexKey(hex))),
      orientation,
      EDGES.mist,
    );
    shape.addPath(shapeWithin(veiled.map((hex) => cells.get(hexKey(hex))).filter((cell) => cell != null)));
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
}
