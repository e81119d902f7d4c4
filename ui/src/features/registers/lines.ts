import {
  call,
  type CounterDifference,
  type RegisterChange,
  type RegisterList,
  type RegisterSource,
  type RegisterWrite,
  type WiredCounter,
} from '../../lib/backend';

export interface Placed extends RegisterWrite {
  /** Its place in the programming order, from 1. */
  number: number;
  /** The symbols of the counters that it feeds. */
  feeds: string[];
}

/** A row of the inspector: one write, or in a comparison one from either side or both. */
export interface Line {
  index: number;
  change: RegisterChange;
  left?: Placed;
  right?: Placed;
}

/** A row of the list of counters. */
export interface CounterLine {
  symbol: string;
  change: CounterDifference;
  left?: WiredCounter;
  right?: WiredCounter;
}

export interface Listing {
  left: RegisterList;
  right?: RegisterList;
  lines: Line[];
  counters: CounterLine[];
  /** How many of the writes that differ have no known slot. */
  untraced: number;
}

export type Side = 'left' | 'right';

export const hex = (value: number, digits = 8) => `0x${value.toString(16).toUpperCase().padStart(digits, '0')}`;

export function placed({ writes, counters }: RegisterList, position: number | null): Placed | undefined {
  const write = writes[position ?? -1];
  return (
    write && {
      ...write,
      number: (position ?? 0) + 1,
      feeds: write.counters.flatMap((at) => counters[at]?.symbol ?? []),
    }
  );
}

export async function loadListing(source: RegisterSource, other: RegisterSource | null): Promise<Listing> {
  if (!other) {
    const left = await call('registers', source);
    return {
      left,
      lines: left.writes.map((_, index) => ({ index, change: 'same', left: placed(left, index) })),
      counters: left.counters.map((counter) => ({ symbol: counter.symbol, change: 'same', left: counter })),
      untraced: 0,
    };
  }
  const { left, right, ...diff } = await call('diff_registers', { left: source, right: other });
  const lines = diff.pairs.map((pair, index) => ({
    index,
    change: pair.change,
    left: placed(left, pair.left),
    right: placed(right, pair.right),
  }));
  const counters = diff.counter_pairs.map((pair) => {
    const [before, after] = [left.counters[pair.left ?? -1], right.counters[pair.right ?? -1]];
    return { symbol: (before ?? after)?.symbol ?? '', change: pair.change, left: before, right: after };
  });
  return { left, right, lines, counters, untraced: diff.untraced_writes };
}

/** `3 changed, 1 added`, for those of `changes` that occur. */
export function tally(rows: readonly { change: string }[], changes: readonly string[]): string {
  const counts = changes.map((change) => [rows.filter((row) => row.change === change).length, change] as const);
  return counts.flatMap(([count, change]) => (count ? `${count} ${change}` : [])).join(', ') || 'no differences';
}

/** What each change of a counter means. */
export const MEANINGS = {
  moved: 'It counts the same events, in other slots.',
  reprogrammed: 'A slot that it reads has another event select or filter.',
  redefined: 'It has another equation, or rests on a counter that has.',
  removed: 'Only the first set has it.',
  added: 'Only the second set has it.',
};

/** What tells the two sides of a comparison apart. */
export function titlesOf({ left, right }: Listing): [string, string] | null {
  if (!right) return null;
  return left.set === right.set ? [left.platform, right.platform] : [left.set, right.set];
}

/** Follows a heading, to say which side of a comparison it is about. */
export function setOf({ right }: Listing, { set, platform }: RegisterList): string {
  return right ? ` of ${set} (${platform})` : '';
}

/** Whether each word is in a name, address, value, slot or counter. `0x9888` finds `0x00009888`. */
export function matches({ left, right }: Line, search: string): boolean {
  const textOf = ({ type, name, address, value, fields, slots, feeds }: Placed) =>
    [
      type,
      name ?? 'undocumented',
      hex(address),
      hex(address, 1),
      hex(value),
      hex(value, 1),
      ...fields.map((field) => field.name),
      ...slots,
      ...feeds,
    ].join(' ');
  return hasWords([left, right].map((write) => (write ? textOf(write) : '')).join(' '), search);
}

export function counterMatches({ symbol, left, right }: CounterLine, search: string): boolean {
  return hasWords(
    [symbol, ...[left, right].flatMap((side) => (side ? [side.name, ...side.slots] : []))].join(' '),
    search,
  );
}

function hasWords(text: string, search: string): boolean {
  const lower = text.toLowerCase();
  // `PEC 3` is one word, and does not find PEC 30.
  const words = search.toLowerCase().match(/pec \d+|\S+/g) ?? [];
  return words.every((word) => (word.includes(' ') ? `${lower} `.includes(`${word} `) : lower.includes(word)));
}
