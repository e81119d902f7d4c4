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
