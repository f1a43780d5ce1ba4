import { signal } from "@preact/signals";
import { Expand } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { MapView } from "../map/MapView";
import { notifyError } from "../state/notices";
import { views } from "../state/table";
import { Button } from "../ui";
import { stayAwake } from "./awake";
import { frameTheMap, obey, report, settings } from "./framing";
import { joinTable, line } from "./guest";
import { Measure } from "./Measure";
import { RollDisplay } from "./RollDisplay";
import { Showing } from "./Showing";
import "./screen.css";

const fullScreen = signal(false);

/** The players' window. Its children are the panels of play, which are turned to face the players. */
export function TableScreen({ children }: { children?: ComponentChildren }) {
  useLayoutEffect(() => {
    document.title = "Table screen · Hextable";
    document.onfullscreenchange = () => {
      fullScreen.value = document.fullscreenElement !== null;
    };
    frameTheMap();
    joinTable();
    stayAwake();
  }, []);
  const { facing, measuring } = settings.value;
  return (
    <main class="table-screen" aria-label="Table screen">
      <h1 class="unseen">Table screen</h1>
      <MapView />
      <div class="facing" data-turns={facing}>
        {views.players.value && children}
        <Showing />
        <RollDisplay />
        <div class="screen-corner stack">
          <FullScreenButton />
          {!line.value && (
            <p class="surface" role="status">
              Waiting for the GM's window
            </p>
          )}
        </div>
      </div>
      {measuring && <Measure report={report.value} order={obey} />}
    </main>
  );
}

function FullScreenButton() {
  if (fullScreen.value || !document.fullscreenEnabled) return null;
  return (
    <Button icon={Expand} onClick={() => document.documentElement.requestFullscreen().catch(notifyError)}>
      Full screen
    </Button>
  );
}
