import { Redo2, Undo2 } from "lucide-preact";
import { MapView } from "../map/MapView";
import { OfflineNotice } from "../offline";
import { Welcome } from "../panels/welcome/Welcome";
import { audience, redo, undo, view } from "../state/table";
import { starting } from "../storage";
import { IconButton, useKeys } from "../ui";
import { MainMenu, OpenPanel } from "./MainMenu";
import { Overlay } from "./Overlay";

/** The GM's window. */
export function Shell() {
  const gm = audience.value === "gm";
  return (
    <main>
      <h1 class="unseen">Hextable</h1>
      <MapView />
      <Overlay corner={gm && <Corner />} banners={<Starting />} greeting={gm && <Welcome />} />
      {gm && <OpenPanel />}
      <OfflineNotice />
    </main>
  );
}

function Corner() {
  const { undo: done = "", redo: undone = "" } = view.value ?? {};
  const back = Boolean(done) && undo;
  const forth = Boolean(undone) && redo;
  useKeys({ "Control+z": back, "Control+y": forth, "Control+Shift+z": forth });
  return (
    <div class="bar surface">
      <MainMenu />
      <IconButton label={`Undo ${done}`.trim()} icon={Undo2} disabled={!back} onClick={undo} />
      <IconButton label={`Redo ${undone}`.trim()} icon={Redo2} disabled={!forth} onClick={redo} />
    </div>
  );
}

function Starting() {
  const progress = starting.value;
  return (
    progress && (
      <label class="starting surface stack">
        {progress.label}…
        <progress value={progress.fraction} />
      </label>
    )
  );
}
