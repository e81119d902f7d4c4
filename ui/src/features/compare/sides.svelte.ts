import { call, type ComparePer, type JsonValue, type Role, type Scope, type TimeRange } from '../../lib/backend';
import { storedFilter, type Filter } from '../../lib/filter';
import { SERIES_COLORS } from '../../lib/palette';
import { restoreInto, workbench, type CaptureTab } from '../../lib/state';
import { isRecord } from '../../lib/state/saving.svelte';
import { reportError } from '../../lib/widgets';

/** A capture, or a part of one. */
export interface Run {
  capture: number;
  range: TimeRange | null;
  filter: Filter;
}

export interface Side {
  runs: Run[];
  /** How far its timeline is moved against the baseline's. This changes no figure. */
  shiftNs: number;
}

const BASELINE_COLOR = 7;
/** Blue and orange are left for last: in the table they mean lower and higher. */
const CANDIDATE_COLORS = [6, 2, 3, 4, 5, 1, 0];
export const MAX_SIDES = 1 + SERIES_COLORS;

const DEFAULT_CHOICES = {
  per: 'second' as ComparePer,
  warmUpNs: 0,
  derived: false,
  onlyChanges: false,
  symbol: null as string | null,
  stacked: false,
  detail: 'charts',
  detailHeight: 270,
};

export const choices = $state({ ...DEFAULT_CHOICES });

export const letterOf = (side: number) => String.fromCharCode(65 + side);
export const titleOf = (side: number) => `${side === 0 ? 'Baseline' : 'Candidate'} ${letterOf(side)}`;
export const colorOfSide = (side: number) => (side === 0 ? BASELINE_COLOR : (CANDIDATE_COLORS[side - 1] ?? 0));

export const wholeOf = (tab: CaptureTab): Run => ({ capture: tab.id, range: null, filter: {} });
export const selectedIn = ({ id, selection, filter }: CaptureTab): Run => ({ capture: id, range: selection, filter });

/** The part of its capture that a run stands for, less the warm-up. */
export function rangeOf({ capture, range }: Run): TimeRange {
  const endNs = Math.min(range?.end_ns ?? Infinity, workbench.find(capture)?.info.duration_ns ?? 0);
  return { start_ns: Math.min(endNs, Math.max(range?.start_ns ?? 0, choices.warmUpNs)), end_ns: endNs };
}

export function scopeOf({ capture, range, filter }: Run): Scope {
  // A query that reads the scope is asked again when the capture has grown or its counters have changed.
  void workbench.find(capture)?.info;
  const fromNs = Math.max(range?.start_ns ?? 0, choices.warmUpNs);
  return { capture, from_ns: fromNs, to_ns: range?.end_ns, ...filter };
}

/** What is compared: the baseline, then the candidates. The session's roles are kept in step with it. */
class Sides {
  #all = $state.raw<Side[]>([]);
  #roles: Promise<unknown> = Promise.resolve();

  readonly all = $derived(
    this.#all
      .map((side) => ({ ...side, runs: side.runs.filter((run) => workbench.find(run.capture)) }))
      .filter((side) => side.runs.length > 0),
  );

  has(tab: CaptureTab): boolean {
    return this.#roleOf(tab.id) !== null;
  }

  add(runs: Run[]) {
    this.#set([...this.all.slice(0, MAX_SIDES - 1), { runs, shiftNs: 0 }]);
  }

  setRuns(index: number, runs: Run[]) {
    if (index >= this.all.length) this.add(runs);
    else this.#set(this.all.map((side, at) => (at === index ? { ...side, runs } : side)));
  }

  shift(index: number, shiftNs: number) {
    this.#all = this.all.map((side, at) => (at === index ? { ...side, shiftNs: Math.round(shiftNs) } : side));
  }

  makeBaseline(index: number) {
    const [baseline, chosen] = [this.all[0], this.all[index]];
    if (!baseline || !chosen) return;
    const swapped = this.all.with(0, chosen).with(index, baseline);
    this.#set(swapped.map((side) => ({ ...side, shiftNs: side.shiftNs - chosen.shiftNs })));
  }

  /** Starts afresh from the session's roles, if the user has changed those. */
  followRoles(): Promise<unknown> {
    return this.#inTurn(async () => {
      const before = this.#all;
      const { captures } = await call('session', {});
      if (before !== this.#all || captures.every(({ capture, role }) => role === this.#roleOf(capture))) return;
      const runs = (wanted: Role) =>
        captures.filter(({ role }) => role === wanted).map(({ capture }) => ({ capture, range: null, filter: {} }));
      const sides = [runs('baseline'), ...runs('candidate').map((run) => [run])];
      this.#all = sides.slice(0, MAX_SIDES).map((runs) => ({ runs, shiftNs: 0 }));
    });
  }

  /** Captures are named by their position in `order`, since their ids last only while they are open. */
  toJson(order: number[]): JsonValue {
    const placed = ({ capture, range, filter }: Run) => ({ capture: order.indexOf(capture), range, ...filter });
    return { ...choices, sides: this.all.map(({ runs, shiftNs }) => ({ runs: runs.map(placed), shiftNs })) };
  }

  restore(stored: unknown, order: number[]) {
    const records = (list: unknown) => (Array.isArray(list) ? list.filter(isRecord) : []);
    const run = ({ capture, range, ...filter }: Record<string, unknown>): Run => {
      const tab = workbench.find(order[Number(capture)] ?? -1);
      return {
        capture: tab?.id ?? -1,
        range: isRecord(range) ? { start_ns: Number(range.start_ns), end_ns: Number(range.end_ns) } : null,
        filter: tab ? storedFilter(tab.info, filter) : {},
      };
    };
    Object.assign(choices, DEFAULT_CHOICES);
    restoreInto(choices, stored);
    this.#all = records(isRecord(stored) && stored.sides)
      .slice(0, MAX_SIDES)
      .map((side) => ({ runs: records(side.runs).map(run), shiftNs: Number(side.shiftNs) || 0 }));
  }

  #roleOf(capture: number): Role | null {
    const index = this.all.findIndex((side) => side.runs.some((run) => run.capture === capture));
    return index < 0 ? null : index === 0 ? 'baseline' : 'candidate';
  }

  #set(sides: Side[]) {
    this.#all = sides;
    void this.#inTurn(async () => {
      const { captures } = await call('session', {});
      await call('update_session', {
        captures: captures.map((each) => ({ ...each, role: this.#roleOf(each.capture) })),
      });
    });
  }

  #inTurn(work: () => Promise<void>) {
    return (this.#roles = this.#roles.then(work).catch(reportError));
  }
}

export const sides = new Sides();
