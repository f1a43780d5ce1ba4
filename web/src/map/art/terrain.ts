// Turns a ground and a set of painted hexes into a landscape.
import {
  type Box,
  centreOf,
  clamp,
  grown,
  type Hex,
  hexAt,
  hexesIn,
  hexKey,
  holds,
  neighbours,
  type Orientation,
  pathOfBox,
  rectOf,
} from "../geometry";
import type { Painter } from "../stage/layers";
import { EDGES, type Edge, outlineOf } from "./edges";
import { type Climate, drawProp, PROP_NAMES } from "./props";
import { fillTexture, isTexture, type TextureName } from "./textures";

export type Landscape = {
  bounds: Box;
  orientation: Orientation;
  ground: string;
  painted: (readonly [hex: Hex, look: string])[];
};

type Looks = Map<number, readonly [hex: Hex, look: string]>;
type Stretch = { texture: TextureName; edge: Edge; hexes: Set<number> };

/** Outlines are cut from the hexes this far round a tile, so the cut's own edge never shows in it. */
const MARGIN = 2.8;
/** How far from its hex's centre a prop can reach. */
const OVERHANG = 1.1;
const CLIMATES: Record<string, Climate> = { sand: "dry", dirt: "dry", asphalt: "dry", metal: "dry", snow: "cold" };
const WALKABLE = ["grass", "dirt", "sand", "snow", "stone", "asphalt", "metal", "planks", "mud", "shallows"];
const isProp = (look: string) => (PROP_NAMES as string[]).includes(look);
const textureOf = (ground: string): TextureName => (isTexture(ground) ? ground : "grass");

/** A prop stands on whichever ground most of its neighbours have. */
function underfoot(looks: Looks, ground: string): Looks {
  const floors = new Map(looks);
  for (const [key, [hex, look]] of looks) {
    if (!isProp(look)) continue;
    const near = neighbours(hex).map((other) => floors.get(hexKey(other))?.[1] ?? ground);
    const votes = (floor: string) => near.filter((other) => other === floor).length;
    floors.set(key, [hex, WALKABLE.reduce((best, floor) => (votes(floor) > votes(best) ? floor : best), ground)]);
  }
  return floors;
}

/** Roads, rivers and cliffs run on past the scene's edge instead of ending just short of it. */
function runningOn(floors: Looks, bounds: Box, orientation: Orientation): Looks {
  const inset = grown(bounds, -0.3);
  const longer = new Map(floors);
  for (const hex of hexesIn(grown(bounds, MARGIN), orientation)) {
    const { x, y } = centreOf(hex, orientation);
    if (holds(bounds, { x, y })) continue;
    const nearest = hexAt({ x: clamp(x, inset.left, inset.right), y: clamp(y, inset.top, inset.bottom) }, orientation);
    const look = floors.get(hexKey(nearest))?.[1];
    if (look) longer.set(hexKey(hex), [hex, look]);
  }
  return longer;
}

/** The stretches of ground to paint, from the lowest up. */
function stretchesOf(looks: Looks, { ground, bounds, orientation }: Landscape): Stretch[] {
  const floors = [...runningOn(underfoot(looks, ground), bounds, orientation).values()];
  const keys = (hexes: Hex[]) => new Set(hexes.map(hexKey));
  const having = (...wanted: string[]) => floors.filter(([, look]) => wanted.includes(look)).map(([hex]) => hex);
  const touching = (hexes: Hex[], others: Hex[], sides: number) => {
    const near = keys(others);
    return near.size
      ? hexes.filter((hex) => neighbours(hex).filter((other) => near.has(hexKey(other))).length >= sides)
      : [];
  };
  // A river or a gorge runs on under the bridge that crosses it.
  const bridged = (hexes: Hex[]) => [...hexes, ...touching(having("planks", "metal"), hexes, 2)];
  const inner = (hexes: Hex[]) => touching(hexes, hexes, 6);
  const stretch = (texture: TextureName, edge: Edge, hexes = texture === ground ? [] : having(texture)) => ({
    texture,
    edge,
    hexes: keys(hexes),
  });
  const rock = ground === "sand" ? "redrock" : "rock";
  const overgrown = [...looks.values()].filter(([, look]) => look === "undergrowth" || look === "trees");
  return [
    ...(["dirt", "sand", "grass", "snow", "mud"] as const).map((texture) => stretch(texture, EDGES.soft)),
    stretch("thicket", EDGES.soft, ground === "grass" ? overgrown.map(([hex]) => hex) : []),
    stretch("shallows", EDGES.shore, bridged(having("shallows", "water"))),
    stretch("water", EDGES.deep, bridged(having("water"))),
    stretch("asphalt", EDGES.paved),
    stretch("stone", EDGES.paved),
    stretch("void", EDGES.built),
    stretch("chasm", EDGES.drop, bridged(having("chasm"))),
    stretch("metal", EDGES.built),
    stretch("planks", EDGES.built),
    stretch(rock, EDGES.cliff, having("rock")),
    stretch(rock, EDGES.cliff, inner(having("rock"))),
    stretch(rock, EDGES.cliff, inner(inner(inner(having("rock"))))),
  ].filter(({ hexes }) => hexes.size);
}

export function clipTo(ctx: CanvasRenderingContext2D, bounds: Box): void {
  ctx.beginPath();
  ctx.rect(...rectOf(bounds));
  ctx.clip();
}

export function groundPainter(bounds: Box, ground: string): Painter {
  const whole = pathOfBox(bounds);
  return (ctx, { density }) => fillTexture(ctx, whole, textureOf(ground), density);
}

/** What lies under the grid's lines, and what stands over them. */
export function landscapePainters(landscape: Landscape): { floors: Painter; props: Painter } {
  const { bounds, ground, painted } = landscape;
  const looks: Looks = new Map(painted.map((entry) => [hexKey(entry[0]), entry]));
  const stretches = stretchesOf(looks, landscape);
  const painters: { floors: Painter; props: Painter } = {
    floors(ctx, { box, orientation, density }) {
      clipTo(ctx, bounds);
      ctx.lineJoin = "bevel";
      const near = hexesIn(grown(box, MARGIN), orientation);
      for (const { texture, edge, hexes } of stretches) {
        const here = near.filter((hex) => hexes.has(hexKey(hex)));
        if (!here.length) continue;
        const shape = outlineOf(here, orientation, edge);
        edge.outside?.(ctx, shape, texture);
        fillTexture(ctx, shape, texture, density);
        if (!edge.inside) continue;
        ctx.save();
        ctx.clip(shape);
        edge.inside(ctx, shape);
        ctx.restore();
      }
    },
    props(ctx, patch) {
      clipTo(ctx, bounds);
      const near = hexesIn(grown(patch.box, OVERHANG), patch.orientation).filter((hex) => looks.has(hexKey(hex)));
      for (const name of PROP_NAMES) {
        for (const hex of near) {
          if (looks.get(hexKey(hex))?.[1] === name) drawProp(ctx, patch, name, hex, CLIMATES[ground] ?? "green");
        }
      }
    },
  };
  // A stroke of the brush repaints only the tiles near it.
  painters.floors.contents = (box) => {
    const near = hexesIn(grown(box, MARGIN), landscape.orientation).map(hexKey);
    const parts = stretches.map(({ texture, hexes }) => [texture, ...near.filter((key) => hexes.has(key))]);
    return [bounds, ...parts.filter((part) => part.length > 1).flat()];
  };
  painters.props.contents = (box) => [
    ground,
    ...hexesIn(grown(box, OVERHANG), landscape.orientation).map((hex) => looks.get(hexKey(hex))?.[1]),
  ];
  return painters;
}
