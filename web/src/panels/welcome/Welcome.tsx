import { signal } from "@preact/signals";
import { FolderOpen, Plus, X } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { openPanel } from "../../shell/places";
import { characterOf } from "../../state/focus";
import { notifyError } from "../../state/notices";
import { view } from "../../state/table";
import { type Demo, demos, openCampaign, openDemo } from "../../storage";
import { Button, IconButton } from "../../ui";
import "./welcome.css";

const dismissed = signal(false);

/** Shown over a demo until someone plays it. */
export function Welcome() {
  const [listed, setListed] = useState<Demo[]>([]);
  useEffect(() => void demos().then(setListed, notifyError), []);
  const demo = openCampaign.value?.demo;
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
        <Button class="grow" icon={Plus} onClick={() => openPanel("campaigns")}>
          New campaign
        </Button>
        <Button class="grow" icon={FolderOpen} onClick={() => openPanel("campaigns")}>
          Open a file
        </Button>
      </div>
    </section>
  );
}
