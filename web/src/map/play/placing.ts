import { signal } from "@preact/signals";
import type { CharacterView } from "../../bridge/wire";
import { selection } from "../../state/focus";
import { send } from "../../state/table";
import { fill, light } from "../art/brush";
import { apart, type Hex, type Point, shapeOf } from "../geometry";
import type { Layer } from "../stage/layers";
import { contactAt } from "../stage/pointers";
import { drawPiece } from "../tokens/draw";
import { radiusOf } from "../tokens/footprint";

const LEAST_DRAG = 8;

const arriving = signal<{ character: CharacterView; hex: Hex; world: Point } | null>(null);

/** Follows a press on a roster entry, and places the character where it is let go over the map. A tap is left alone. */
export function dragOntoMap(press: PointerEvent, character: CharacterView): void {
  if (press.button !== 0) return;
  const following = new AbortController();
  const stop = () => {
    following.abort();
    arriving.value = null;
  };
  const follow = (event: PointerEvent) => {
    const under = document.elementFromPoint(event.clientX, event.clientY);
    const dragged = apart({ x: event.clientX, y: event.clientY }, { x: press.clientX, y: press.clientY }) > LEAST_DRAG;
    arriving.value = dragged && under?.matches(".stage") ? { character, ...contactAt(event, under) } : null;
  };
  const drop = async (event: PointerEvent) => {
    follow(event);
    const hex = arriving.peek()?.hex;
    stop();
    const update = hex && (await send({ type: "Place", source: character.id, hex }));
    if (update) selection.value = update.created;
  };
  const { signal } = following;
  for (const [type, handle] of [
    ["pointermove", follow],
    ["pointerup", drop],
    ["pointercancel", stop],
  ] as const) {
    window.addEventListener(type, (event) => event.pointerId === press.pointerId && handle(event), { signal });
  }
  window.addEventListener("keydown", ({ key }) => key === "Escape" && stop(), { signal });
}

export const placingLayer: Layer = {
  depth: "moving",
  prepare() {
    if (!arriving.value) return null;
    const { character, hex, world } = arriving.value;
    const token = { character, hex, footprint: "1", aboard: null, hidden: false, miniature: false, sight: 0 } as const;
    return (ctx, patch) => {
      fill(ctx, shapeOf([hex], patch.orientation), light(0.35));
      drawPiece(ctx, patch, { id: character.id, token, middle: world, radius: radiusOf("1") });
    };
  },
};
