import { addHex, centreOf, type Hex, hexAt, neighbours, type Orientation, type Point } from "../geometry";

const ring = (hexes: Hex[]): Hex[] => [
  ...new Map(hexes.flatMap((hex) => [hex, ...neighbours(hex)]).map((hex) => [`${hex}`, hex])).values(),
];

const FOOTPRINTS = {
  "1": { radius: 0.45, hexes: [[0, 0]] },
  "3a": {
    radius: 0.8,
    hexes: [
      [0, 0],
      [1, 0],
      [0, 1],
    ],
  },
  "3b": {
    radius: 0.8,
    hexes: [
      [0, 0],
      [1, 0],
      [1, -1],
    ],
  },
  "7": { radius: 1.25, hexes: ring([[0, 0]]) },
  "19": { radius: 2.08, hexes: ring(ring([[0, 0]])) },
} satisfies Record<string, { radius: number; hexes: Hex[] }>;

export type Footprint = keyof typeof FOOTPRINTS;

export const radiusOf = (footprint: Footprint): number => FOOTPRINTS[footprint].radius;
export const cellsOf = (anchor: Hex, footprint: Footprint): Hex[] =>
  FOOTPRINTS[footprint].hexes.map((hex) => addHex(anchor, hex));

/** The middle of a token: a hex's centre, or the corner that a triangle's three hexes share. */
export function middleOf(anchor: Hex, footprint: Footprint, orientation: Orientation): Point {
  const { hexes } = FOOTPRINTS[footprint];
  const [q, r] = (hexes as Hex[]).reduce(addHex);
  return centreOf(addHex(anchor, [q / hexes.length, r / hexes.length]), orientation);
}

/** The anchor that puts a token's middle nearest to a point. */
export function anchorNear({ x, y }: Point, footprint: Footprint, orientation: Orientation): Hex {
  const offset = middleOf([0, 0], footprint, orientation);
  return hexAt({ x: x - offset.x, y: y - offset.y }, orientation);
}
