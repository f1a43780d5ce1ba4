import { COLOURS, stroke } from "../canvas";
import { type Box, grown, type Hex, hexesIn, hexKey, lineThrough, type Orientation } from "../geometry";
import type { Painter } from "../stage/layers";
import { fill } from "./brush";
import { EDGES, outlineOf } from "./edges";
import { type Screens, trimmed } from "./fogEdges";
import { clipTo } from "./terrain";

/** A dark hex covers nothing farther from its centre than this, its soft edge included. */
const REACH = 1.25;

/** Darkens every hex outside `clear`, with a soft edge. */
export function veilPainter(bounds: Box, clear: ReadonlySet<number>, opacity: number, screens: Screens): Painter {
  const cells = new Map<number, Path2D | null>();
  const cellOf = (hex: Hex, orientation: Orientation) => {
    if (!cells.has(hexKey(hex))) {
      const corners = trimmed(hex, orientation, clear, screens);
      cells.set(hexKey(hex), corners && lineThrough(corners, true));
    }
    return cells.get(hexKey(hex));
  };
  return (ctx, { box, orientation, scale }) => {
    const veiled = hexesIn(grown(box, REACH), orientation).filter((hex) => !clear.has(hexKey(hex)));
    if (!veiled.length) return;
    const whole = veiled.filter((hex) => !cellOf(hex, orientation));
    const shape = outlineOf(whole, orientation, EDGES.mist);
    for (const hex of veiled) {
      const cell = cellOf(hex, orientation);
      if (cell) shape.addPath(cell);
    }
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
