import type { CharacterView } from "../bridge/wire";

export type Side = CharacterView["side"];

export const SIDES: Record<Side, string> = { party: "Party", ally: "Allies", foe: "Foes", neutral: "Bystanders" };

/** Health in figures where they may be known, and otherwise in a word. */
export function healthOf({ gauges: [health], exact, word }: CharacterView): string {
  return [exact && health && `${health.left}/${health.maximum}`, word].filter(Boolean).join(" ");
}
