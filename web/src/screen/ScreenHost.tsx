import { useLayoutEffect } from "preact/hooks";
import { addLayer } from "../map/stage/layers";
import { audience } from "../state/table";
import { hostTableScreen } from "./host";
import { resumeOneScreen } from "./OneScreen";
import { PutAway } from "./ScreenControls";
import { Showing } from "./Showing";
import { frameLayer } from "./steering";

/** Always mounted in the GM's window: it serves the table screen, and draws the curtain when players have this one. */
export function ScreenHost() {
  useLayoutEffect(() => {
    resumeOneScreen();
    const stops = [hostTableScreen(), addLayer(frameLayer)];
    return () => {
      for (const stop of stops) stop();
    };
  }, []);
  if (audience.value !== "players") return null;
  return (
    <>
      <Showing />
      <PutAway />
    </>
  );
}
