/** What is open around the map. */

import { signal } from "@preact/signals";

export type Tab = "sheet" | "roster" | "log";
export type PanelName = "scenes" | "settings" | "forecast" | "screen" | "campaigns" | "addons" | "help" | "about";

export const drawer = signal<Tab | null>(null);
export const panel = signal<PanelName | null>(null);

export function toggleDrawer(tab: Tab): void {
  drawer.value = drawer.value === tab ? null : tab;
}

export function openPanel(name: PanelName): void {
  panel.value = name;
}

export function closePanel(): void {
  panel.value = null;
}
