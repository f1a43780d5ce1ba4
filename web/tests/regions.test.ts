import { expect, test } from "vitest";
import { changedBoxes, Region } from "../src/map/stage/layers";

const [a, b, c] = [1, 2, 3].map((left) => new Region({ left, top: 0, right: left + 1, bottom: 1 }));

test("regions that come or go are all that is repainted", () => {
  expect(changedBoxes(["walls", a, b], ["walls", a, b])).toEqual([]);
  expect(changedBoxes(["walls", a, b], ["walls", a, c])).toEqual([b.box, c.box]);
  expect(changedBoxes([a, "walls"], ["walls"])).toEqual([a.box]);
});

test("a box whose region is renewed is named once", () => {
  expect(changedBoxes([a, b], [new Region(a.box), b])).toEqual([a.box]);
});

test("any other difference repaints the whole tile", () => {
  expect(changedBoxes(["walls", a], ["doors", a])).toBeNull();
  expect(changedBoxes(["walls", "doors"], ["doors", "walls"])).toBeNull();
});
