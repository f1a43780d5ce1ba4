import { signal } from "@preact/signals";
import { Pencil } from "lucide-preact";
import { send } from "../../state/table";
import { Button } from "../../ui";
import { stroke } from "../canvas";
import { apart, lineThrough, type Point } from "../geometry";
import { pose } from "../stage/camera";
import type { Contact } from "../stage/tool";
import { pairOf, railTool } from "./kit";

const INKS = {
  White: "#f4f1ea",
  Yellow: "#f2b84b",
  Red: "#ff5546",
  Green: "#5fd673",
  Blue: "#5aaeff",
  Black: "#15171c",
};
const MOST_POINTS = 5000;

const ink = signal(INKS.Yellow);
const wet = signal<Point[] | null>(null);

function Options() {
  return (
    <fieldset class="swatches" aria-label="Colour">
      {Object.entries(INKS).map(([name, colour]) => (
        <Button
          key={name}
          aria-label={name}
          title={name}
          aria-pressed={colour === ink.value}
          onClick={() => {
            ink.value = colour;
          }}
        >
          <span class="ink" style={{ background: colour }} />
        </Button>
      ))}
    </fieldset>
  );
}

export const pen = railTool({
  name: "Draw",
  shortcut: "K",
  icon: Pencil,
  Options,
  press(start) {
    let points = [start.world];
    const dry = () => {
      if (wet.peek() === points) wet.value = null;
    };
    return {
      move({ world }: Contact) {
        if (apart(world, points.at(-1) as Point) * pose.peek().scale < 3 || points.length === MOST_POINTS) return;
        wet.value = points = [...points, world];
      },
      end(_, tapped) {
        if (!tapped)
          void send({ type: "Draw", kind: "stroke", points: points.map(pairOf), colour: ink.peek() }).then(dry);
      },
      cancel: dry,
    };
  },
  preview() {
    const line = wet.value && lineThrough(wet.value);
    if (!line) return null;
    return (ctx) => {
      ctx.lineCap = ctx.lineJoin = "round";
      stroke(ctx, line, ink.peek(), 0.08);
    };
  },
});
