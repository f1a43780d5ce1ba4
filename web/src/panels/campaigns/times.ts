import { now } from "../../storage/upkeep";

const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
] as const;

/** Such as "3 days ago". A component that calls this keeps up with the clock. */
export function ago(time: number): string {
  const passed = Math.max(now.value, Date.now()) - time;
  const [unit, length] = UNITS.find(([, length]) => passed >= length) ?? [];
  return unit && length ? new Intl.RelativeTimeFormat("en").format(-Math.floor(passed / length), unit) : "just now";
}

export function dateAndTime(time: number): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}
