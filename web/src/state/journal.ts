/** What is open in the journal, and the way to open whatever a link, a pin or a search leads to. */

import { batch, computed, signal } from "@preact/signals";
import { closeCard, mayRun, select } from "./focus";
import { closePanel, showDrawer } from "./places";
import { audience, campaignShown, send, view } from "./table";

export type ThingKind = "page" | "character" | "scene" | "item" | "handout";
/** A holder is a chest, or someone who is looted. */
export type Opened = { kind: ThingKind | "holder"; id: string };
export type Shelf = "Pages" | "Handouts" | "Stash" | "Catalogue";

const MOST_STEPS_BACK = 50;

/** What the reader has come through, oldest first. */
const visited = signal<Opened[]>([]);

/** Null: the journal shows a shelf. */
export const opened = computed(() => visited.value.at(-1) ?? null);
/** How many steps back lead to the shelf. */
export const depth = computed(() => visited.value.length);
export const shelf = signal<Shelf>("Pages");

/** A character opens as a sheet and a scene as the map. All else, a ready-made character too, opens in the journal. */
export function openThing(kind: Opened["kind"], id: string): void {
  batch(() => {
    closePanel();
    closeCard();
    if (kind === "scene") {
      if (view.value?.scene?.id !== id) void send({ type: "OpenScene", scene: id });
    } else if (kind === "character" && mayRun(id)) {
      select([id]);
      showDrawer("sheet");
    } else {
      if (opened.value?.id !== id) visited.value = [...visited.value.slice(-MOST_STEPS_BACK), { kind, id }];
      showDrawer("journal");
    }
  });
}

export function goBack(): void {
  visited.value = visited.value.slice(0, -1);
}

export function showShelf(name: Shelf): void {
  batch(() => {
    closePanel();
    closeCard();
    visited.value = [];
    shelf.value = name;
    showDrawer("journal");
  });
}

// What one pair of eyes had open is not for the next, nor for another campaign.
computed(() => `${audience.value} ${campaignShown.value}`).subscribe(() => {
  visited.value = [];
  shelf.value = "Pages";
});
