import type { CharacterView } from "../../bridge/wire";
import { characterOf } from "../../state/focus";
import { view } from "../../state/table";
import { byName } from "../../ui/words";
import { apart } from "../geometry";
import { piecesOf } from "../tokens/standing";

/**
 * Everyone on the scene, likeliest first, then those who are only in the roster. For a hostile action the likeliest
 * are the nearest opponents who still stand, and for any other the actor's wounded friends.
 */
export function candidates(actor: string | null, hostile: boolean): CharacterView[] {
  const { tokens = {}, roster = {} } = view.value ?? {};
  const isFoe = (id: string | null) => id !== null && characterOf(id)?.side === "foe";
  const rank = (one: CharacterView) => {
    const opposed = one.side !== "neutral" && isFoe(one.id) !== isFoe(actor);
    const hurt = one.gauges.some(({ left, maximum }) => left < maximum);
    if (!actor) return Number(opposed);
    if (!hostile) return hurt && !opposed ? 0 : one.id === actor ? 2 : 1;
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
