import { createContext } from "preact";
import type { EditSheet, Section } from "../../bridge/wire";

export type Widget = Section["widgets"][number];
export type WidgetOf<Kind extends Widget["widget"]> = Extract<Widget, { widget: Kind }>;
export type Path = EditSheet["path"];

/** Edits the sheet that a widget is on. Rejects with the refusal, so that it shows at the field. */
export const Editor = createContext<(path: Path, value: unknown, how?: EditSheet["how"]) => Promise<unknown>>(() =>
  Promise.reject(new Error("This sheet cannot be edited.")),
);

export const keyOf = (widget: Widget): string => `${widget.label} ${"path" in widget ? widget.path : ""}`;
