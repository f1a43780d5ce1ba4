import { signal } from "@preact/signals";

export interface Notice {
  text: string;
  error: boolean;
  /** One that is `fleeting` is about the last change, so the next change ends it. */
  action?: { label: string; run(): unknown; fleeting?: boolean };
}

const MOST_AT_ONCE = 3;

/** Passing messages, oldest first. The shell shows them, and dismisses each after a while. */
export const notices = signal<Notice[]>([]);

export function notify(text: string, action?: Notice["action"]): void {
  add({ text, error: false, action });
}

export function notifyError(error: unknown): void {
  add({ text: error instanceof Error ? error.message : String(error), error: true });
}

export function dismiss(notice: Notice): void {
  notices.value = notices.value.filter((other) => other !== notice);
}

export function dismissFleeting(): void {
  const kept = notices.peek().filter((notice) => !notice.action?.fleeting);
  if (kept.length < notices.peek().length) notices.value = kept;
}

function add(notice: Notice): void {
  notices.value = [...notices.peek().filter((other) => other.text !== notice.text), notice].slice(-MOST_AT_ONCE);
}
