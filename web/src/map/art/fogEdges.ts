// Fog comes in whole hexes, but walls run through them. Where it meets a wall, it is trimmed to the wall.
import {
  boxAround,
  centreOf,
  distanceToSegment,
  grown,
  type Hex,
  hexAt,
  hexKey,
  lineThrough,
  NEIGHBOUR_KEYS,
  neighbours,
  type Orientation,
  type Point,
} from "../geometry";
import type { Barrier } from "./walls";

type Segment = readonly [Point, Point];

const RAYS = Array.from({ length: 24 }, (_, i) => ({
  x: Math.cos((i * Math.PI) / 12),
  y: Math.sin((i * Math.PI) / 12),
}));
/** The fog stops this far short of a wall that is seen from its other side, so that the whole wall shows. */
const WALL_SHOWN = 0.22;
/** With dark on both sides of a wall, a hex covers itself whole, and overlaps its neighbours. */
const OWN_HEX = 0.7;
const SQUARE = 2;
const MOST_COVERS = 5000;
/** A dark hex's cover depends on which hexes are clear up to this far from it. */
export const TRIMMED_BY = 2;
const TRIMMING_KEYS = [...new Set(NEIGHBOUR_KEYS.flatMap((one) => NEIGHBOUR_KEYS.map((other) => one + other)))];

const squareOf = (x: number, y: number): number => Math.floor(x / SQUARE) * 65536 + Math.floor(y / SQUARE);

/** The walls and closed doors of a scene, by the squares that they come within a hex of. */
export class Screens {
  private readonly squares = new Map<number, Segment[]>();
  private readonly covers = new Map<string, Path2D | null>();

  constructor(
    barriers: Barrier[],
    private readonly orientation: Orientation,
  ) {
    for (const { kind, open, points } of barriers) {
      if (kind !== "window" && !open) for (let i = 1; i < points.length; i++) this.add([points[i - 1], points[i]]);
    }
  }

  /** What a dark hex covers, or null where the plain hex will do. A move leaves most as they were, so they are kept. */
  coverOf(hex: Hex, clear: ReadonlySet<number>): Path2D | null {
    const key = hexKey(hex);
    if (!NEIGHBOUR_KEYS.some((step) => clear.has(key + step))) return null;
    const { x, y } = centreOf(hex, this.orientation);
    const around = this.squares.get(squareOf(x, y));
    if (!around) return null;
    const situation = `${key} ${TRIMMING_KEYS.reduce((bits, step) => bits * 2 + Number(clear.has(key + step)), 0)}`;
    if (!this.covers.has(situation)) {
      if (this.covers.size > MOST_COVERS) this.covers.clear();
      const corners = trimmed(hex, this.orientation, clear, around);
      this.covers.set(situation, corners && lineThrough(corners, true));
    }
    return this.covers.get(situation) ?? null;
  }

  private add(segment: Segment): void {
    const [a, b] = segment;
    const pieces = Math.ceil(Math.hypot(b.x - a.x, b.y - a.y) / SQUARE);
    const along = (n: number) => ({ x: a.x + ((b.x - a.x) * n) / pieces, y: a.y + ((b.y - a.y) * n) / pieces });
    for (let n = 0; n < pieces; n++) {
      const { left, top, right, bottom } = grown(boxAround([along(n), along(n + 1)]), 1);
      for (let x = Math.floor(left / SQUARE) * SQUARE; x <= right; x += SQUARE) {
        for (let y = Math.floor(top / SQUARE) * SQUARE; y <= bottom; y += SQUARE) {
          const square = this.squares.get(squareOf(x, y));
          if (!square) this.squares.set(squareOf(x, y), [segment]);
          else if (square.at(-1) !== segment) square.push(segment);
        }
      }
    }
  }
}

/** How far a ray goes before it meets a segment. Infinity if it never does. */
function meets(from: Point, ray: Point, [a, b]: Segment): number {
  const [x, y, dx, dy] = [a.x - from.x, a.y - from.y, b.x - a.x, b.y - a.y];
  const turn = ray.x * dy - ray.y * dx;
  const [length, share] = [(x * dy - y * dx) / turn, (x * ray.y - y * ray.x) / turn];
  return length >= 0 && share >= 0 && share <= 1 ? length : Infinity;
}

/**
 * What a dark hex at the fog's edge covers: out to the walls round it, and halfway to the clear hexes on its own side
 * of them. Null where no wall is near.
 */
function trimmed(hex: Hex, orientation: Orientation, clear: ReadonlySet<number>, around: Segment[]): Point[] | null {
  const from = centreOf(hex, orientation);
  const lit = neighbours(hex).filter((other) => clear.has(hexKey(other)));
  const walls = around.filter(([a, b]) => distanceToSegment(from, a, b) < 1);
  if (!walls.length) return null;
  const ways = lit.map(([q, r]) => centreOf([q - hex[0], r - hex[1]], orientation));
  const open = ways.filter((way) => walls.every((wall) => meets(from, way, wall) > 1));

  return RAYS.map((ray) => {
    let length = 1;
    for (const way of open) length = Math.min(length, 0.5 / Math.max(0, ray.x * way.x + ray.y * way.y));
    for (const wall of walls) {
      const hit = meets(from, ray, wall);
      if (hit > 2) continue;
      const [a, b] = wall;
      const long = Math.hypot(b.x - a.x, b.y - a.y);
      const normal = { x: (a.y - b.y) / long, y: (b.x - a.x) / long };
      const facing = ray.x * normal.x + ray.y * normal.y;
      const out = 0.6 * Math.sign(facing);
      const beyond = { x: from.x + ray.x * hit + normal.x * out, y: from.y + ray.y * hit + normal.y * out };
      const seen = clear.has(hexKey(hexAt(beyond, orientation)));
      length = Math.min(length, seen ? Math.max(0, hit - WALL_SHOWN / Math.abs(facing)) : Math.max(hit, OWN_HEX));
    }
    return { x: from.x + ray.x * length, y: from.y + ray.y * length };
  });
}
