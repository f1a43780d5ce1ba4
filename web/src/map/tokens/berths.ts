// Where each name goes, so that in a melee no plate hides a neighbour's face or name.

import { computed } from "@preact/signals";
import { blankCanvas, font, PLATE_PADDING } from "../canvas";
import { type Box, clamp, overlap, type Point } from "../geometry";
import { pose, turned } from "../stage/camera";
import { artArrivals } from "./arrivals";
import { isRider, type Piece, pieces } from "./standing";

/** Under the token, over it, or across its own face; and how wide, in hexes. */
export type Berth = { side: 1 | -1 | 0; width: number };

const PLATE = { height: 0.3, widest: 2.6 };
/** With fewer CSS pixels to a hex, names would only hide the map. */
export const NAMES_FROM = 34;
/** Wide enough for any plate or token to meet only those of the next cells. */
const CELL = 5;

const turns = computed(() => pose.value.turns);

/** In CSS pixels. Names stay legible as hexes shrink, and so take more of the map. */
export const nameSize = (scale: number): number => clamp(scale * 0.2, 11, 26);
const measurer = blankCanvas(1, 1);

/** Gives the berths at a magnification. They change in a few steps, so a zoom seldom has to work them out. */
export const berths = computed(() => {
  artArrivals.value;
  const named = [...pieces.value.values()]
    .filter((piece) => !isRider(piece))
    .map((piece) => ({ piece, ...turned(piece.middle, turns.value) }));
  const known = new Map<number, Map<string, Berth>>();
  return (scale: number) => {
    const legible = Math.max(scale, NAMES_FROM);
    const letterSize = Math.ceil((nameSize(legible) / legible) * 25 - 0.01) / 25;
    if (!known.has(letterSize)) known.set(letterSize, berthsOf(named, letterSize));
    return known.get(letterSize) as Map<string, Berth>;
  };
});

/** `letterSize` is in hexes. */
function berthsOf(named: (Point & { piece: Piece })[], letterSize: number): Map<string, Berth> {
  const cells = new Map<number, Box[]>();
  const cellOf = (box: Box, dx = 0, dy = 0) =>
    (Math.floor(box.left / CELL) + dx) * 65536 + Math.floor(box.top / CELL) + dy;
  const occupy = (box: Box) => cells.get(cellOf(box))?.push(box) ?? cells.set(cellOf(box), [box]);
  const isFree = (box: Box) =>
    [-1, 0, 1].every((dx) =>
      [-1, 0, 1].every((dy) => !cells.get(cellOf(box, dx, dy))?.some((other) => overlap(box, other))),
    );

  for (const { piece, x, y } of named) {
    const half = piece.radius * 0.7;
    if (!piece.token.character.out) occupy({ left: x - half, top: y - half, right: x + half, bottom: y + half });
  }

  measurer.font = font(100);
  const widthOf = (name: string) => (measurer.measureText(name).width / 100 + PLATE_PADDING) * letterSize;

  const found = new Map<string, Berth>();
  // From the top of the pile down, so that the fallen take what is left.
  for (const { piece, x, y } of named.toReversed()) {
    const own = Math.max(piece.radius * 2, 0.98);
    const whole = Math.min(widthOf(piece.token.character.name), Math.max(own, PLATE.widest));
    const boxOf = ({ side, width }: Berth): Box => {
      const top = y + side * (piece.radius + PLATE.height / 2) - PLATE.height / 2;
      return { left: x - width / 2, top, right: x + width / 2, bottom: top + PLATE.height };
    };
    const choices = [whole, Math.min(whole, own)].flatMap((width) =>
      ([1, -1] as const).map((side) => ({ side, width })),
    );
    const berth = choices.find((choice) => isFree(boxOf(choice)));
    if (berth) occupy(boxOf(berth));
    found.set(piece.id, berth ?? { side: 0, width: own });
  }
  return found;
}
