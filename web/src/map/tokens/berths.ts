// Where each name goes, so that in a melee no plate hides a neighbour's face or name.
import { computed } from "@preact/signals";
import { type Box, overlap } from "../geometry";
import { pose, turned } from "../stage/camera";
import { isRider, pieces } from "./standing";

/** Under the token, over it, or across its own face; and how wide, in hexes. */
export type Berth = { side: 1 | -1 | 0; width: number };

const PLATE = { height: 0.3, letter: 0.115, padding: 0.16, widest: 2.6 };
/** Wide enough for any plate or token to meet only those of the next cells. */
const CELL = 5;

const turns = computed(() => pose.value.turns);

export const berths = computed(() => {
  const cells = new Map<number, Box[]>();
  const cellOf = (box: Box, dx = 0, dy = 0) =>
    (Math.floor(box.left / CELL) + dx) * 65536 + Math.floor(box.top / CELL) + dy;
  const occupy = (box: Box) => cells.get(cellOf(box))?.push(box) ?? cells.set(cellOf(box), [box]);
  const isFree = (box: Box) =>
    [-1, 0, 1].every((dx) =>
      [-1, 0, 1].every((dy) => !cells.get(cellOf(box, dx, dy))?.some((other) => overlap(box, other))),
    );

  const named = [...pieces.value.values()]
    .filter((piece) => !isRider(piece))
    .map((piece) => ({ piece, ...turned(piece.middle, turns.value) }));
  for (const { piece, x, y } of named) {
    const half = piece.radius * 0.7;
    if (!piece.token.character.out) occupy({ left: x - half, top: y - half, right: x + half, bottom: y + half });
  }

  const found = new Map<string, Berth>();
  // From the top of the pile down, so that the fallen take what is left.
  for (const { piece, x, y } of named.toReversed()) {
    const own = Math.max(piece.radius * 2, 0.98);
    const whole = Math.min(
      piece.token.character.name.length * PLATE.letter + PLATE.padding,
      Math.max(own, PLATE.widest),
    );
    const boxOf = ({ side, width }: Berth): Box => {
      const top = y + side * (piece.radius + PLATE.height / 2) - PLATE.height / 2;
      return { left: x - width / 2, top, right: x + width / 2, bottom: top + PLATE.height };
    };
    const choices = ([1, -1] as const).flatMap((side) =>
      [whole, Math.min(whole, own)].map((width) => ({ side, width })),
    );
    const berth = choices.find((choice) => isFree(boxOf(choice)));
    if (berth) occupy(boxOf(berth));
    found.set(
      piece.id,
      berth ? { ...berth, width: berth.width > own ? berth.width * 1.25 : own } : { side: 0, width: own * 0.85 },
    );
  }
  return found;
});
