import { EyeOff, Hand, TriangleAlert } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import type { CardView } from "../../bridge/wire";
import { characterOf, closeCard, intent } from "../../state/focus";
import { audience, send, view } from "../../state/table";
import { Button, useKeys } from "../../ui";

/** The foot of the card: what stands in the way, whose dice, and the button that does it. */
export function RollRow({ shown: { card, rolls, targets } }: { shown: CardView }) {
  const [dice, setDice] = useState<"app" | "real" | null>(null);
  const [secret, setSecret] = useState(false);
  const sending = useRef(false);
  const gm = audience.value === "gm";
  const overrule = card.warnings.length > 0;
  const allowed = !card.blocked && (gm || !overrule);
  const setting = diceSetting(intent.value?.actor ?? targets[0]);
  const usual = view.value?.campaign[setting];
  const real = (dice ?? usual) === "real";

  const verb = rolls && real ? "Enter dice" : card.button;

  async function roll() {
    const meant = intent.peek();
    if (!meant || sending.current) return;
    // A number that was refused is not in the intent, so going on would use another than the one in sight.
    const wrong = document.querySelector<HTMLElement>(".card [aria-invalid=true]");
    if (wrong) return wrong.focus();
    sending.current = true;
    const close = () => intent.peek() === meant && closeCard();
    await send({ type: "Act", intent: meant, overrule, dice, secret: gm && secret }, close);
    sending.current = false;
  }
  useKeys({ Enter: allowed && roll });

  return (
    <div class="ask-foot stack">
      {card.blocked && <p class="warning">{card.blocked}</p>}
      {overrule && (
        <p class="row warning">
          <TriangleAlert aria-hidden="true" />
          {card.warnings.join(" ")}
          {!gm && " The GM can allow it."}
        </p>
      )}
      {gm && dice && dice !== usual && (
        <Button
          kind="quiet"
          class="card-always"
          onClick={() => send({ type: "Configure", [setting]: dice }).then(() => setDice(null))}
        >
          Always use {real ? "real" : "the app's"} dice for {setting === "gm_dice" ? "the GM" : "players"}
        </Button>
      )}
      <div class="row">
        <Button kind="primary" class="card-roll grow" disabled={!allowed} onClick={roll}>
          {overrule && gm ? `${verb} anyway` : verb}
        </Button>
        {rolls && (
          <Button
            class="tile"
            icon={Hand}
            aria-pressed={real}
            onClick={() => setDice(dice ? null : real ? "app" : "real")}
          >
            Real dice
          </Button>
        )}
        {gm && (
          <Button class="tile" icon={EyeOff} aria-pressed={secret} onClick={() => setSecret(!secret)}>
            Secret
          </Button>
        )}
      </div>
    </div>
  );
}

function diceSetting(roller: string | undefined) {
  return roller && characterOf(roller)?.side === "party" ? "players_dice" : "gm_dice";
}
