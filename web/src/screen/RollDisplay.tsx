import { computed } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import type { Line } from "../bridge/wire";
import { views } from "../state/table";
import { classes, Dice } from "../ui";

const SHOWN_MS = 10_000;
const MOST_LINES = 3;

const log = computed(() => views.players.value?.log);
const soFar = computed(() => views.players.value?.prompt?.so_far);
const newestId = () =>
  Object.keys(log.peek() ?? {})
    .sort()
    .at(-1) ?? "";

/** The entry that has just been written. What was in the log already, or is uncovered by an undo, is not news. */
function useNews(): Line[] {
  const [news, setNews] = useState<Line[]>([]);
  useEffect(() => {
    let newest = log.peek() && newestId();
    let timer = 0;
    const stop = log.subscribe((entries) => {
      const [before, id] = [newest, newestId()];
      newest = entries && id;
      if (!entries || before === undefined || before === id) return;
      const lines = id > before ? entries[id].lines.filter((line) => !line.minor) : [];
      if (id > before && !lines.length) return;
      setNews(lines);
      clearTimeout(timer);
      timer = window.setTimeout(() => setNews([]), SHOWN_MS);
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, []);
  return news;
}

/** Each roll as it happens, large enough to read from across the room. Touches go through it to the map. */
export function RollDisplay() {
  const news = useNews();
  const lines = (soFar.value?.length ? soFar.value : news).filter((line) => !line.minor);
  if (!lines.length) return null;
  const shown = lines.length > MOST_LINES ? [lines[0], ...lines.slice(1 - MOST_LINES)] : lines;
  return (
    <section class="roll-display surface" aria-label="Latest roll">
      {shown.map(({ text, tone, parts }) => (
        <div key={text} class={classes("roll-line", tone)}>
          <p class="roll-outcome">{text}</p>
          {parts.map(
            (part) =>
              part.dice && (
                <p key={part.text} class="roll-sum">
                  <Dice dice={part.dice} />
                  <span>{part.text}</span>
                </p>
              ),
          )}
        </div>
      ))}
    </section>
  );
}
