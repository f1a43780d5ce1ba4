import type { ComponentChildren } from "preact";
import { TapHint } from "../map/play/TapHint";
import { ActionCard } from "../panels/card/ActionCard";
import { Result } from "../panels/log/Result";
import { Prompt } from "../panels/prompt/Prompt";
import { RaceTrack } from "../panels/race/RaceTrack";
import { TableActions } from "../panels/token/actions";
import { TokenBar } from "../panels/token/TokenBar";
import { DiceTray } from "../panels/tray/DiceTray";
import { TurnBar } from "../panels/turns/TurnBar";
import { intent } from "../state/focus";
import { audience, view } from "../state/table";
import { Notices } from "../ui";
import { Announcer } from "./Announcer";
import { Drawer, DrawerButtons } from "./Drawer";
import { drawer } from "./places";
import "./shell.css";

interface Props {
  corner?: ComponentChildren;
  rail?: ComponentChildren;
  /** Lasting messages, under the turn order. */
  banners?: ComponentChildren;
  /** Stands where the card would, while nothing else does. */
  greeting?: ComponentChildren;
}

/** Everything used in play, laid over the map, for whichever audience this window has. */
export function Overlay({ corner, rail, banners, greeting }: Props) {
  const shown = view.value;
  const open = intent.value;
  const tab = drawer.value;
  return (
    <div class="overlay">
      {shown && (
        <div class="overlay-side">
          {shown.prompt ? (
            <Prompt key={shown.prompt.name} prompt={shown.prompt} />
          ) : open ? (
            <ActionCard key={`${audience.value} ${open.action} ${open.actor}`} open={open} />
          ) : (
            !tab && greeting
          )}
          {tab && <Drawer tab={tab} />}
        </div>
      )}
      <div class="overlay-top">
        <div class="overlay-corner">{corner}</div>
        <TurnBar />
        <div class="overlay-panels">
          {shown && (
            <nav class="bar surface" aria-label="Panels">
              {shown.campaign.dice.length > 0 && <DiceTray />}
              {audience.value === "gm" && <TableActions />}
              <DrawerButtons />
            </nav>
          )}
        </div>
      </div>
      <div class="overlay-rail">{rail}</div>
      <div class="overlay-middle">
        {banners}
        {shown?.race && <RaceTrack race={shown.race} />}
        <Result />
        <div class="overlay-bottom">
          <Notices />
          <TapHint />
          <TokenBar />
        </div>
      </div>
      <Announcer />
    </div>
  );
}
