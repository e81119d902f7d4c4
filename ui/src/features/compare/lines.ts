import type { CounterChange } from '../../lib/backend';
import { playsRole, type Role } from '../../lib/roles';

export interface Line {
  counter: CounterChange;
  /** One for each candidate, unless that lacks the counter. */
  changes: (CounterChange | undefined)[];
  standsOut: boolean;
}

/** These describe the GPU as a whole, so they say what happened; the rest say why. */
const KEY_ROLES: Role[] = ['busy', 'frequency', 'active', 'stall', 'occupancy', 'memoryRead', 'memoryWrite'];
const MIN_KEY_PERCENT = 5;

/** Lower comes first. */
function tierOf(change: CounterChange | undefined): number {
  if (!change?.stands_out) return Infinity;
  const isLarge = Math.abs(change.change_percent ?? Infinity) >= MIN_KEY_PERCENT;
  return isLarge && playsRole(change.symbol, KEY_ROLES) ? 0 : 1;
}

/** A line for each counter, from each candidate's changes. Within a tier, the backend's order by effect stays. */
export function linesOf(candidates: CounterChange[][]): Line[] {
  const bySymbol = candidates.map((counters) => new Map(counters.map((counter) => [counter.symbol, counter])));
  return candidates
    .flatMap((counters) =>
      counters.map((counter, rank) => ({ counter, rank, changes: bySymbol.map((map) => map.get(counter.symbol)) })),
    )
    .filter(({ counter, changes }) => changes.find(Boolean) === counter)
    .map((line) => ({ ...line, tier: Math.min(...line.changes.map(tierOf)) }))
    .sort((a, b) => a.tier - b.tier || a.rank - b.rank)
    .map(({ counter, changes, tier }) => ({ counter, changes, standsOut: tier < Infinity }));
}
