import { batch, signal } from "@preact/signals";
import { KeyRound } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { activeTool } from "../map/stage/tool";
import { closePanel, drawer } from "../shell/places";
import { closeCard } from "../state/focus";
import { audience } from "../state/table";
import { Button, classes } from "../ui";
import { stayAwake } from "./awake";
import { RollDisplay } from "./RollDisplay";
import { Showing } from "./Showing";

const KEY = "hextable:one-screen";
const HOLD_MS = 1200;

/** This window has been handed to the players. It stays theirs through a reload. */
export const oneScreen = signal(false);

export function setOneScreen(on: boolean): void {
  batch(() => {
    oneScreen.value = on;
    audience.value = on ? "players" : "gm";
    activeTool.value = null;
    drawer.value = null;
    closePanel();
    closeCard();
  });
  try {
    sessionStorage.setItem(KEY, String(on));
  } catch {
    // With storage blocked, it lasts until a reload.
  }
}

export function resumeOneScreen(): void {
  try {
    if (sessionStorage.getItem(KEY) === "true") setOneScreen(true);
  } catch {
    // Likewise.
  }
}

export function OneScreen() {
  useEffect(stayAwake, []);
  return (
    <div class="facing">
      <Showing />
      <RollDisplay />
      <div class="screen-corner">
        <HoldButton />
      </div>
    </div>
  );
}

/** A brush of a sleeve must not uncover the GM's secrets, so this one has to be held. */
function HoldButton() {
  const [held, setHeld] = useState(false);
  useEffect(() => {
    const timer = held ? window.setTimeout(setOneScreen, HOLD_MS, false) : 0;
    return () => clearTimeout(timer);
  }, [held]);
  const letGo = () => setHeld(false);
  return (
    <Button
      class={classes("hold", held && "held")}
      style={{ "--hold": `${HOLD_MS}ms` }}
      icon={KeyRound}
      onPointerDown={() => setHeld(true)}
      onKeyDown={({ key }) => setHeld(key === "Enter" || key === " ")}
      onPointerUp={letGo}
      onPointerLeave={letGo}
      onKeyUp={letGo}
      onBlur={letGo}
      onContextMenu={(event) => event.preventDefault()}
    >
      Hold for the GM's view
    </Button>
  );
}
