import { Check, ChevronDown, Plus, Users, X } from "lucide-preact";
import { useState } from "preact/hooks";
import type { ActionView, CharacterView, Intent } from "../../bridge/wire";
import { apart } from "../../map/geometry";
import { piecesOf } from "../../map/tokens/standing";
import { amend, characterOf, toggleTarget } from "../../state/focus";
import { view } from "../../state/table";
import { Avatar, Button } from "../../ui";
import { byName, healthOf } from "../sides";

export function Targets({ open, action }: { open: Intent; action: ActionView }) {
  const [picking, setPicking] = useState(false);
  const several = action.most_targets > 1;
  const short = open.targets.length < action.fewest_targets;
  // One may be one's own single target, as for first aid, but not one of several.
  const everyone = candidates(open.actor).filter((one) => !several || one.id !== open.actor);
  const party = everyone.filter((one) => one.side === "party").map((one) => one.id);
  const listing = picking || short;

  function pick(id: string) {
    toggleTarget(id);
    setPicking(several);
  }
  function pickParty() {
    amend({ targets: party.slice(0, action.most_targets) });
    setPicking(false);
  }
  function chip(one: CharacterView | undefined) {
    const removable = several || action.fewest_targets === 0;
    return (
      one && (
        <Button
          key={one.id}
          class="chip"
          aria-label={`${removable ? "Leave out" : "Change the target,"} ${one.name} ${several ? "" : healthOf(one)}`.trim()}
          onClick={() =>
            removable ? amend({ targets: open.targets.filter((id) => id !== one.id) }) : setPicking(true)
          }
        >
          <Avatar character={one} size={1.9} />
          <span class="clip">{one.name}</span> {!several && <span class="hint clip">{healthOf(one)}</span>}
          {removable ? <X aria-hidden="true" /> : <ChevronDown aria-hidden="true" />}
        </Button>
      )
    );
  }

  return (
    <fieldset class="stack" aria-label="Targets">
      <div class="card-chips">
        {listing ? <p class="hint grow">Tap a token, or choose here.</p> : open.targets.map(characterOf).map(chip)}
        {several && party.length > 0 && !party.every((id) => open.targets.includes(id)) && (
          <Button icon={Users} onClick={pickParty}>
            The party
          </Button>
        )}
        {!short && (listing || open.targets.length < action.most_targets) && (
          <Button icon={listing ? Check : Plus} onClick={() => setPicking(!listing)}>
            {listing ? "Done" : "Add"}
          </Button>
        )}
      </div>
      {listing && (
        <div class="card-picker">
          {everyone.map((one) => (
            <Button key={one.id} class="chip" aria-pressed={open.targets.includes(one.id)} onClick={() => pick(one.id)}>
              <Avatar character={one} size={1.9} />
              <span>{one.name}</span>
            </Button>
          ))}
        </div>
      )}
    </fieldset>
  );
}

/** Everyone on the scene, then those who are only in the roster. The actor's opponents come first, nearest first. */
function candidates(actor: string | null): CharacterView[] {
  const { tokens = {}, roster = {} } = view.value ?? {};
  const isFoe = (id: string | null) => id === null || characterOf(id)?.side === "foe";
  const rank = (one: CharacterView) => {
    const opposed = one.side !== "neutral" && isFoe(one.id) !== isFoe(actor);
    return (one.id === actor ? 4 : 0) + (one.out ? 2 : 0) + (opposed ? 0 : 1);
  };
  const [from] = piecesOf(actor ? [actor] : []);
  const away = new Map(
    piecesOf(Object.keys(tokens)).map(({ id, middle }) => [id, from ? apart(from.middle, middle) : 0]),
  );
  const nearer = (a: CharacterView, b: CharacterView) => Math.round((away.get(a.id) ?? 0) - (away.get(b.id) ?? 0));
  const present = Object.values(tokens).map((token) => token.character);
  const absent = Object.values(roster).filter((one) => one.role === "individual" && !(one.id in tokens));
  return [...present.sort((a, b) => rank(a) - rank(b) || nearer(a, b) || byName(a, b)), ...absent.sort(byName)];
}
