/**
 * The order of a return visit. All is in the offline cache at once and would share the processor, so it goes in turns:
 * a sketch of the map, then the rules and the panels, then the terrain's detail.
 */

import { computed, signal } from "@preact/signals";
import { marked, pause } from "./marks";

/** No turn is waited for longer than this. */
const LONGEST_MS = { map: 800, rules: 1500 };

const turn = signal<"map" | "rules" | "over">("over");
let mapDone: Promise<unknown> = Promise.resolve();

export const isMapsTurn = computed(() => turn.value === "map");
export const isTakingTurns = computed(() => turn.value !== "over");

export const mapFirst = (): Promise<unknown> => mapDone;

/** `hasMap` says whether there is a stored map to wait for. */
export async function takeTurns(hasMap: Promise<boolean>): Promise<void> {
  if (!navigator.serviceWorker?.controller) return;
  turn.value = "map";
  mapDone = Promise.race([hasMap.then((has) => (has ? marked("hextable:map") : null)), pause(LONGEST_MS.map)]);
  await mapDone;
  turn.value = "rules";
  await Promise.race([marked("hextable:ready"), pause(LONGEST_MS.rules)]);
  turn.value = "over";
}
