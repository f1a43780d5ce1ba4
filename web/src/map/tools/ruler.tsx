import { computed, effect, signal } from "@preact/signals";
import { Ruler } from "lucide-preact";
import { ask, audience, revision } from "../../state/table";
import { Button } from "../../ui";
import { COLOURS, caption, disc } from "../canvas";
import { centreOf, type Hex, hexKey, lineThrough, sameHex } from "../geometry";
import { grid } from "../stage/camera";
import { emptied, outlined, pointer, railTool, spotOf } from "./kit";

const MOST_WAYPOINTS = 199;

/** While the ruler is open, the mouse leads its loose end. */
const laid = signal<{ waypoints: Hex[]; open: boolean } | null>(null);
const label = signal("");

const course = computed(() => {
  const loose = laid.value?.open && pointer.value?.hex;
  return [...(laid.value?.waypoints ?? []), ...(loose ? [loose] : [])];
});
const question = computed(() => course.value.map(hexKey).join());

effect(() => {
  if (!question.value) {
    label.value = "";
    return;
  }
  revision.value;
  const asked = question.value;
  ask("map.ruler", { by: audience.peek(), waypoints: course.peek().map(spotOf) }).then(
    (answer) => {
      if (asked === question.peek()) label.value = answer;
    },
    () => {},
  );
});

export const ruler = railTool({
  name: "Ruler",
  shortcut: "M",
  icon: Ruler,
  forPlayers: true,
  Options: () => (
    <>
      <div class="row reading">
        <output class="grow" aria-label="Distance">
          {label.value}
        </output>
        {laid.value && <Button onClick={() => emptied(laid)}>Clear</Button>}
      </div>
      <p class="hint">Drag to measure. Tap, or drag on from the end, to add a waypoint.</p>
    </>
  ),
  reset: () => emptied(laid),
  press(start) {
    const before = laid.peek();
    const sofar = before?.waypoints.slice(0, MOST_WAYPOINTS - 1) ?? [];
    const atEnd = sofar.length > 0 && sameHex(sofar.at(-1) as Hex, start.hex);
    const move = ({ hex }: { hex: Hex }) => {
      laid.value = { waypoints: [...(atEnd ? sofar : [start.hex]), hex], open: false };
    };
    return {
      move,
      end(contact, tapped) {
        if (!tapped) move(contact);
        else laid.value = { waypoints: atEnd ? sofar : [...sofar, start.hex], open: !(atEnd && before?.open) };
      },
      cancel() {
        laid.value = before;
      },
    };
  },
  preview() {
    const points = course.value.map((hex) => centreOf(hex, grid.value.orientation));
    const [end, text] = [points.at(-1), label.value];
    if (!end) return null;
    return (ctx, patch) => {
      outlined(ctx, patch, lineThrough(points), COLOURS.accent, 4);
      for (const { x, y } of points) {
        disc(ctx, x, y, 8 / patch.scale, COLOURS.ink);
        disc(ctx, x, y, 6 / patch.scale, COLOURS.accent);
      }
      if (text && points.length > 1) caption(ctx, patch, end, text, 44);
    };
  },
});
