import { signal } from "@preact/signals";

/** The time of the frame being drawn. It moves only while something is animated, so an idle table draws nothing. */
export const clock = signal(0);

let until = 0;
let running = false;

function tick(): void {
  clock.value = performance.now();
  running = clock.peek() < until;
  if (running) requestAnimationFrame(tick);
}

export function animateFor(milliseconds: number): void {
  until = Math.max(until, performance.now() + milliseconds);
  if (!running) tick();
}
