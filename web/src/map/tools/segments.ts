// The scene's walls, one straight piece at a time: what the wall tool snaps to and the eraser takes.
import { computed } from "@preact/signals";
import { apart, between, distanceToSegment, type Point, shareAlong } from "../geometry";
import { barriers } from "../scene";

export type Segment = { wall: string; index: number; kind: string; a: Point; b: Point };

const segments = computed(() =>
  barriers.value.flatMap(({ id, kind, points }) =>
    points.slice(1).map((b, index): Segment => ({ wall: id, index, kind, a: points[index] as Point, b })),
  ),
);

/** Whichever is nearest by some measure, if any is within the reach. */
export function nearest<T>(items: Iterable<T>, measure: (item: T) => number, reach = Infinity): T | undefined {
  let [best, least]: [T | undefined, number] = [undefined, reach];
  for (const item of items) {
    const distance = measure(item);
    if (distance < least) [best, least] = [item, distance];
  }
  return best;
}

export const segmentAt = (point: Point, reach: number): Segment | undefined =>
  nearest(segments.peek(), ({ a, b }) => distanceToSegment(point, a, b), reach);

/** The end of a wall near the point, or else the nearest spot on one, so that joints close exactly. */
export function onWall(point: Point, reach: number): Point | undefined {
  const segment = segmentAt(point, reach);
  if (!segment) return undefined;
  const end = nearest([segment.a, segment.b], (one) => apart(one, point), reach * 1.4);
  return end ?? between(segment.a, segment.b, shareAlong(point, segment.a, segment.b));
}
