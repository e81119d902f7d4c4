export interface Match {
  score: number;
  /** Indexes of the letters that matched. */
  hits: number[];
}

function startsWord(text: string, index: number): boolean {
  const [before, here] = [text.charAt(index - 1), text.charAt(index)];
  return !/[a-z0-9]/i.test(before) || (/[a-z]/.test(before) && /[A-Z0-9]/.test(here));
}

/** Matches letters in order, where each continues the one before or begins a word: `gmr` finds "GPU Memory Read". */
function matchInitials(word: string, text: string, lower: string): number[] | null {
  const deadEnds = new Set<number>();
  const from = (letter: number, start: number): number[] | null => {
    if (letter === word.length) return [];
    const place = letter * (text.length + 1) + start;
    if (deadEnds.has(place)) return null;
    for (let index = start; index < text.length; index++) {
      if (lower[index] !== word[letter] || !(index === start || startsWord(text, index))) continue;
      const rest = from(letter + 1, index + 1);
      if (rest) return [index, ...rest];
    }
    deadEnds.add(place);
    return null;
  };
  return from(0, 0);
}

function matchWord(word: string, text: string): Match | null {
  const lower = text.toLowerCase();
  const at = lower.indexOf(word);
  if (at >= 0) {
    const hits = Array.from({ length: word.length }, (_, offset) => at + offset);
    return { score: startsWord(text, at) ? 3 : 2, hits };
  }
  const hits = matchInitials(word, text, lower);
  return hits && { score: 1, hits };
}

const wordsOf = (search: string) =>
  search
    .toLowerCase()
    .split(/[\s_]+/)
    .filter(Boolean);

/**
 * The items that match every word of `search`, best first; with no words, all of them in their order.
 *
 * A word may match the item's name loosely, or stand as typed in its other text. `hits` index the name.
 */
export function fuzzyFilter<Item>(
  items: readonly Item[],
  search: string,
  name: (item: Item) => string,
  otherText: (item: Item) => string = () => '',
): ({ item: Item } & Match)[] {
  const words = wordsOf(search);
  const found = items.flatMap((item) => {
    const result = { item, score: words.length ? -name(item).length / 1000 : 0, hits: [] as number[] };
    for (const word of words) {
      const match = matchWord(word, name(item));
      if (!match && !otherText(item).toLowerCase().includes(word)) return [];
      result.score += match?.score ?? 0;
      result.hits.push(...(match?.hits ?? []));
    }
    return [result];
  });
  return found.sort((a, b) => b.score - a.score);
}
