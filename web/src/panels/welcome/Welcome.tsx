import { signal } from "@preact/signals";
import { FolderOpen, Plus, X } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { characterOf } from "../../state/focus";
import { notifyError } from "../../state/notices";
import { view } from "../../state/table";
import { type Demo, demos, firstVisit, openCampaign, openCampaignFile, openDemo } from "../../storage";
import { Button, Dialog, IconButton } from "../../ui";
import { NewCampaign } from "../campaigns/NewCampaign";
import "./welcome.css";

const dismissed = signal(false);

/** Shown over a demo until someone plays it. */
export function Welcome() {
  const [listed, setListed] = useState<Demo[]>([]);
  useEffect(() => void demos().then(setListed, notifyError), []);
  const [creating, setCreating] = useState(false);
  // On a first visit the map is up before the demo has been opened.
  const demo = openCampaign.value ? openCampaign.value.demo : firstVisit.value && listed[0]?.key;
  useEffect(() => setCreating(false), [demo]);
  if (dismissed.value || !demo) return null;
  const turn = view.value?.fight?.order.find((one) => one.active);
  const active = turn && characterOf(turn.character);
  const dismiss = () => {
    dismissed.value = true;
  };
  return (
    <section class="welcome surface stack" aria-label="Welcome">
      <div class="row">
        <h2 class="grow">Welcome to Hextable</h2>
        <IconButton label="Close the welcome" icon={X} onClick={dismiss} />
      </div>
      <p>
        This is a {view.value?.campaign.system_name} demo.{" "}
        {active && (
          <>
            It is {active.name}'s turn: <strong>tap a red token</strong>, then <strong>Roll</strong>.
          </>
        )}
      </p>
      <h3>Or open</h3>
      {listed
        .filter(({ key }) => key !== demo)
        .map(({ key, name, blurb }) => (
          <Button key={key} class="welcome-demo" onClick={() => openDemo(key).catch(notifyError)}>
            <strong>{name}</strong>
            <span class="hint">{blurb}</span>
          </Button>
        ))}
      <div class="row">
        <Button class="grow" icon={Plus} onClick={() => setCreating(true)}>
          New campaign
        </Button>
        <Button class="grow" icon={FolderOpen} onClick={() => openCampaignFile().catch(notifyError)}>
          Open a file
        </Button>
      </div>
      {creating && (
        <Dialog title="New campaign" onClose={() => setCreating(false)}>
          <NewCampaign />
        </Dialog>
      )}
    </section>
  );
}
