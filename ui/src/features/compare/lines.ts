import type { CounterChange } from '../../lib/backend';

export interface Line {
  counter: CounterChange;
  /** One for each candidate, unless that lacks the counter. */
  changes: (CounterChange | undefined)[];
  standsOut: boolean;
}

/** A line for each counter, in the backend's order. With several candidates, its best place among theirs counts. */
export function linesOf(candidates: CounterChange[][]): Line[] {
  const bySymbol = candidates.map((counters) => new Map(counters.map((counter) => [counter.symbol, counter])));
  const placed = candidates
    .flatMap((counters) => counters.map((counter, place) => ({ counter, place })))
    .sort((a, b) => Number(b.counter.stands_out) - Number(a.counter.stands_out) || a.place - b.place);
  const lines = new Map<string, Line>();
  for (const { counter } of placed) {
    if (lines.has(counter.symbol)) continue;
    const changes = bySymbol.map((map) => map.get(counter.symbol));
    lines.set(counter.symbol, { counter: changes.find(Boolean) ?? counter, changes, standsOut: counter.stands_out });
  }
  return [...lines.values()];
}

const SCALES_PERCENT = [1, 2, 5, 10, 20, 50, 100];

/** Wide enough for nearly all intervals, so that a few wild ones do not flatten the rest. */
export function scaleOf(changes: CounterChange[]): number {
  const reaches = changes
    .flatMap((change) => change.interval_percent ?? change.change_percent ?? Infinity)
    .map(Math.abs)
    .sort((a, b) => a - b);
  const reach = reaches[Math.floor(0.9 * reaches.length)] ?? 0;
  return SCALES_PERCENT.find((percent) => percent >= reach) ?? 100;
}
