import { BookOpen } from "lucide-preact";
import { entriesSince } from "../../session";
import { openThing } from "../../state/journal";
import { notifyError } from "../../state/notices";
import { ask, send } from "../../state/table";
import { Button } from "../../ui";

/** The heading of an evening of play in the log. `last` is its newest entry, where that is known. */
export function Evening({ began, last }: { began: number; last: string | null }) {
  const day = new Date(began * 1000).toLocaleDateString(undefined, { dateStyle: "full" });
  async function recap(last: string) {
    const text = await ask("log.recap", { entries: await entriesSince(began, `${last}.`), evening: began });
    const id = (await send({ type: "NewPage", name: day, folder: "Recaps", text }))?.created[0];
    if (id) openThing("page", id);
  }
  return (
    <li class="log-evening row">
      <h3 class="grow">{day}</h3>
      {last && (
        <Button
          kind="quiet"
          class="hint"
          icon={BookOpen}
          aria-label={`Recap of ${day}`}
          onClick={() => recap(last).catch(notifyError)}
        >
          Recap
        </Button>
      )}
    </li>
  );
}
