import { signal } from "@preact/signals";
import { useRef, useState } from "preact/hooks";
import type { DiceView } from "../../bridge/wire";
import { Button, Die, followArrows, Stepper, useKeys } from "../../ui";

interface Props {
  dice: DiceView;
  answer(value: number | number[]): unknown;
}

const MOST_BUTTONS = 24;
const EITHER = new Intl.ListFormat("en", { type: "disjunction" });

/** A pool is quickest told as a count. Those who would rather tap in every die need say so only once. */
const eachDie = signal(false);

const range = (low: number, high: number) => Array.from({ length: high - low + 1 }, (_, index) => low + index);

export function RealDice({ dice, answer }: Props) {
  const { scoring, count } = dice;
  const choice = scoring !== null && count > 1 && count <= MOST_BUTTONS;
  const counting = scoring !== null && count > 1 && !(choice && eachDie.value);
  return (
    <>
      {counting ? <Count dice={dice} answer={answer} /> : <Faces dice={dice} answer={answer} />}
      {choice && (
        <Button class="quiet hint" onClick={() => (eachDie.value = counting)}>
          {counting ? "Tap in each die instead" : "Give just the count instead"}
        </Button>
      )}
    </>
  );
}

/** One tap a die. The last one sends them all, so there is nothing to confirm. */
function Faces({ dice: { count, sides }, answer }: Props) {
  const [faces, setFaces] = useState<number[]>([]);
  // Keys can come faster than the panel is drawn.
  const latest = useRef(faces);
  function keep(next: number[]) {
    latest.current = next;
    setFaces(next);
  }
  function add(face: number) {
    const next = [...latest.current, face];
    if (next.length < count) keep(next);
    else answer(next);
  }
  const digits = range(1, Math.min(sides, 10)).map((face) => [face % 10, () => add(face)]);
  useKeys({ ...(sides <= 10 && Object.fromEntries(digits)), Backspace: () => keep(latest.current.slice(0, -1)) });

  return (
    <>
      <p>
        Roll{" "}
        <strong>
          {count}d{sides}
        </strong>{" "}
        and tap what {count === 1 ? "it shows" : "each shows"}.
      </p>
      {count > 1 && (
        <div class="thrown row wrap">
          {faces.map((face, index) => (
            <Button
              key={index}
              class="quiet face"
              aria-label={`Take back the ${face}`}
              onClick={() => keep(faces.toSpliced(index, 1))}
            >
              <Die sides={sides} face={face} />
            </Button>
          ))}
          {range(1, Math.min(count - faces.length, MOST_BUTTONS)).map((slot) => (
            <span key={slot} class="slot" />
          ))}
          {faces.length > 0 && <span class="hint">Wrong? Tap it.</span>}
        </div>
      )}
      <Keypad label="Faces" low={1} high={sides} sides={sides} onTap={add} />
    </>
  );
}

function Count({ dice: { count, sides, scoring }, answer }: Props) {
  useKeys(count < 10 ? Object.fromEntries(range(0, count).map((hits) => [hits, () => answer(hits)])) : {});
  const faces = scoring ?? [];
  return (
    <>
      <p>
        Roll{" "}
        <strong>
          {count}d{sides}
        </strong>
        . How many show{" "}
        <span class="dice" role="img" aria-label={EITHER.format(faces.map(String))}>
          {faces.map((face) => (
            <Die key={face} sides={sides} face={face} scores />
          ))}
        </span>{" "}
        ?
      </p>
      <Keypad label="How many" low={0} high={count} onTap={answer} />
    </>
  );
}

interface KeypadProps {
  label: string;
  low: number;
  high: number;
  /** Draws the keys as the faces of such a die. */
  sides?: number;
  onTap(value: number): unknown;
}

function Keypad({ label, low, high, sides, onTap }: KeypadProps) {
  const typed = useRef(low);
  const [shown, setShown] = useState(low);
  if (high > MOST_BUTTONS) {
    const type = (value: number) => {
      typed.current = value;
      setShown(value);
    };
    return (
      <form
        class="row"
        onSubmit={(event) => {
          event.preventDefault();
          onTap(typed.current);
        }}
      >
        <Stepper bare label={label} low={low} high={high} value={shown} onChange={type} />
        <Button type="submit" class="primary grow">
          Enter
        </Button>
      </form>
    );
  }
  return (
    <fieldset
      class="keypad"
      aria-label={label}
      style={{ "--across": high % 5 || !sides ? 6 : 5 }}
      onKeyDown={followArrows}
    >
      {range(low, high).map((value) => (
        <Button key={value} class={sides ? "quiet face" : ""} aria-label={String(value)} onClick={() => onTap(value)}>
          {sides ? <Die sides={sides} face={value} /> : value}
        </Button>
      ))}
    </fieldset>
  );
}
