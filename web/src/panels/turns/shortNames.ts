/** Names in one word each, for the small chips of the turn order. */

/** A word may be cut short on the screen, but not the `number` that tells one of several from the next. */
export type ShortName = { whole: string; word: string; number: string };

/** For each name, a word that no other has where there is one, so that Sir Kay and Sir Bors are not both "Sir". */
export function shortNames(names: string[]): ShortName[] {
  const parts = names.map((name) => {
    const [, whole = "", number = ""] = /^(.*?)( \d+)?$/s.exec(name) ?? [];
    // Of "Raider chief 1" the last word says most, and of a person's name the first.
    return { whole, number, words: number ? whole.split(" ").reverse() : whole.split(" ") };
  });
  const uses = new Map<string, number>();
  for (const { words, number } of parts)
    for (const word of new Set(words)) uses.set(word + number, (uses.get(word + number) ?? 0) + 1);
  return parts.map(({ whole, words, number }) => {
    return { whole, number, word: words.find((word) => uses.get(word + number) === 1) ?? words[0] };
  });
}
