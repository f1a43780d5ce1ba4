import { Dices, Undo2, X } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Answer, PromptView } from "../../bridge/wire";
import { characterOf } from "../../state/focus";
import { audience, send, undo, view } from "../../state/table";
import { Avatar, Button, IconButton, useKeys, useReturnFocus } from "../../ui";
import { major, Story } from "../log/Story";
import { Picks } from "./Picks";
import { RealDice } from "./RealDice";
import "../ask.css";
import "./prompt.css";

/** The question that a roll has stopped at. Give it the question's name as its key. */
export function Prompt({ prompt }: { prompt: PromptView }) {
  const { name, question } = prompt;
  const panel = useRef<HTMLElement>(null);
  const sending = useRef(false);
  const gm = audience.value === "gm";
  useReturnFocus(panel);
  useLayoutEffect(() => {
    (panel.current?.querySelector<HTMLElement>(".advised") ?? panel.current)?.focus({ preventScroll: true });
  }, []);

  async function answer(value: Answer["value"], rest = false) {
    if (sending.current) return;
    sending.current = true;
    await send({ type: "Answer", prompt: name, value, roll_the_rest: rest });
    sending.current = false;
  }
  const rolling = question?.asks === "dice";
  useKeys({ Enter: rolling && (() => answer(null)) });

  return (
    <section ref={panel} class="ask surface prompt" aria-label="Question" tabIndex={-1}>
      <SoFar prompt={prompt} />
      <div class="ask-head row">
        <Asked prompt={prompt} />
        {question && <IconButton label="Cancel the roll" icon={X} onClick={() => send({ type: "Cancel" })} />}
      </div>
      {question && (
        <div class="ask-body stack">
          {rolling ? <RealDice dice={question} answer={answer} /> : <Picks choice={question} answer={answer} />}
        </div>
      )}
      <div class="ask-foot row">
        {gm && view.value?.undo === "answer" && (
          <Button icon={Undo2} onClick={undo}>
            Back
          </Button>
        )}
        {rolling && (
          <Button class="grow" icon={Dices} onClick={() => answer(null)}>
            Roll for me
          </Button>
        )}
        {rolling && gm && (
          <Button class="quiet hint prompt-rest" onClick={() => answer(null, true)}>
            Roll this and all that follow
          </Button>
        )}
      </div>
    </section>
  );
}

/** The same for onlookers: what has happened, and whom the table is waiting for. */
export function Waiting({ prompt }: { prompt: PromptView }) {
  return (
    <section class="result surface stack" aria-label="Question">
      <Story lines={major(prompt.so_far).slice(-3)} />
      <div class="row">
        <Asked prompt={prompt} />
      </div>
    </section>
  );
}

function Asked({ prompt }: { prompt: PromptView }) {
  const who = prompt.who && characterOf(prompt.who);
  return (
    <>
      {who && <Avatar character={who} />}
      <div class="grow prompt-asked">
        <p class="muted">{prompt.who_name}</p>
        <h2>{prompt.label}</h2>
      </div>
    </>
  );
}

function SoFar({ prompt }: { prompt: PromptView }) {
  const lines = major(prompt.so_far);
  return lines.length === 0 ? null : (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <div class="prompt-story" tabIndex={0}>
      <Story lines={lines} />
    </div>
  );
}
