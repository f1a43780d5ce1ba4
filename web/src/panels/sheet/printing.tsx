/** The whole sheet on one page of paper, with boxes to go on with by pencil. */

import { render } from "preact";
import type { SheetView } from "../../bridge/wire";
import { Avatar } from "../../ui";
import { Boxes, Grades, Silhouette } from "./health";
import { Pips } from "./Rating";
import { keyOf, type Widget } from "./widgets";
import "./printing.css";

// What A4 and US Letter have in common inside the margins, in CSS pixels.
const PAGE = { width: 700, height: 950 };
const SHRINK = 0.94;

export function printSheet(sheet: SheetView, game: string): void {
  const paper =
    document.querySelector<HTMLElement>(".paper") ?? document.body.appendChild(document.createElement("div"));
  paper.className = "paper";
  paper.inert = true;
  render(<Paper sheet={sheet} game={game} />, paper);
  for (let zoom = 1; zoom === 1 || paper.getBoundingClientRect().height > PAGE.height; zoom *= SHRINK) {
    Object.assign(paper.style, { zoom, width: `${PAGE.width / zoom}px` });
  }
  addEventListener("afterprint", () => paper.remove(), { once: true });
  print();
}

function Paper({ sheet: { character, sections, notes }, game }: { sheet: SheetView; game: string }) {
  return (
    <>
      <header class="row">
        <Avatar character={character} size={3} />
        <h1 class="grow">{character.name}</h1>
        {game}
      </header>
      <div class="paper-columns">
        {sections.map(({ title, widgets }) => (
          <section key={title}>
            <h2>{title}</h2>
            {widgets.map((widget) => (
              <Printed key={keyOf(widget)} widget={widget} />
            ))}
          </section>
        ))}
        {notes && (
          <section class="paper-notes">
            <h2>Notes</h2>
            {notes}
          </section>
        )}
      </div>
    </>
  );
}

function Printed({ widget }: { widget: Widget }) {
  switch (widget.widget) {
    case "buttons":
      return null;
    case "items":
      return (
        <>
          {widget.rows.map(({ path, title, summary, inline }) =>
            inline?.widget === "track" ? (
              <Printed key={String(path)} widget={inline} />
            ) : (
              <p key={String(path)} class="row">
                <span class="grow">
                  {title} <small>{summary}</small>
                </span>
                {inline && <Value widget={inline} />}
              </p>
            ),
          )}
        </>
      );
    case "track":
      return (
        <div>
          {widget.label} <small>{widget.hint}</small>
          <Grades track={widget} />
        </div>
      );
    case "pool":
      return (
        <div>
          {widget.label} <b>{widget.maximum}</b>
          <Boxes filled={widget.spent} of={widget.maximum} />
        </div>
      );
    case "body":
      return (
        <div class="body">
          <Silhouette body={widget} />
          <div class="stack">
            {widget.label}
            {widget.locations.map(({ label, hint, wounds, capacity }) => (
              <div key={label}>
                {label} <small>{hint}</small>
                <Boxes filled={wounds} of={capacity} />
              </div>
            ))}
          </div>
        </div>
      );
    default:
      return (
        <p class="row">
          <span class="grow">{widget.label}</span>
          <Value widget={widget} />
        </p>
      );
  }
}

function Value({ widget }: { widget: Widget }) {
  if (widget.widget === "rating") return <Pips {...widget} />;
  if (widget.widget === "toggle") return <b>{widget.value ? "Yes" : "No"}</b>;
  if (widget.widget === "select") return <b>{widget.options.find(({ value }) => value === widget.value)?.label}</b>;
  return "value" in widget ? <b>{widget.value}</b> : null;
}
