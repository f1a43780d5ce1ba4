import type { Point } from "./geometry";
import { type Patch, upright } from "./stage/layers";

export const COLOURS = {
  table: "#101318",
  plate: "rgb(14 17 22 / 0.86)",
  ink: "#0e1116",
  text: "#f4f1ea",
  accent: "#f2b84b",
  danger: "#ff6b5e",
};

export const font = (pixels: number): string => `700 ${pixels}px "Atkinson Hyperlegible", system-ui, sans-serif`;

export function blankCanvas(
  width: number,
  height: number,
  settings?: CanvasRenderingContext2DSettings,
): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return canvas.getContext("2d", settings) as CanvasRenderingContext2D;
}

export function disc(
  ctx: CanvasRenderingContext2D,
  x: number,
  y: number,
  radius: number,
  fill: string | CanvasGradient,
): void {
  ctx.beginPath();
  ctx.arc(x, y, radius, 0, Math.PI * 2);
  ctx.fillStyle = fill;
  ctx.fill();
}

export function stroke(ctx: CanvasRenderingContext2D, path: Path2D, colour: string, width: number): void {
  ctx.strokeStyle = colour;
  ctx.lineWidth = width;
  ctx.stroke(path);
}

/** Round a plate's text, both sides together, in letter heights. */
export const PLATE_PADDING = 0.6;

/** Text on a dark plate, centred on (x, y), in the context's own units. */
export function plate(
  ctx: CanvasRenderingContext2D,
  text: string,
  x: number,
  y: number,
  size: number,
  colour = COLOURS.text,
): void {
  ctx.font = font(size);
  const width = ctx.measureText(text).width + size * PLATE_PADDING;
  ctx.beginPath();
  ctx.roundRect(x - width / 2, y - size * 0.68, width, size * 1.36, size * 0.4);
  ctx.fillStyle = COLOURS.plate;
  ctx.fill();
  ctx.fillStyle = colour;
  ctx.textAlign = "center";
  ctx.fillText(text, x, y + size * 0.34);
}

/** A plate of fixed size on the screen, lifted so many pixels above a world point to clear the finger. */
export function caption(
  ctx: CanvasRenderingContext2D,
  patch: Patch,
  at: Point,
  text: string,
  lift = 0,
  colour = COLOURS.text,
): void {
  upright(ctx, patch, at, () => plate(ctx, text, 0, -lift, 18, colour));
}
