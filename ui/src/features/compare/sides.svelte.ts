import type { Scope, SessionRun, TimeRange } from '../../lib/backend';
import { storedFilter, type Filter } from '../../lib/filter';
import { SERIES_COLORS } from '../../lib/palette';
import { session, workbench, type CaptureTab } from '../../lib/state';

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

export const { comparison, display: choices } = session;

export const letterOf = (side: number) => String.fromCharCode(65 + side);
export const titleOf = (side: number) => `${side === 0 ? 'Baseline' : 'Candidate'} ${letterOf(side)}`;
export const colorOfSide = (side: number) => (side === 0 ? BASELINE_COLOR : (CANDIDATE_COLORS[side - 1] ?? 0));

export const wholeOf = (tab: CaptureTab): Run => ({ capture: tab.id, range: null, filter: {} });
export const selectedIn = ({ id, selection, filter }: CaptureTab): Run => ({ capture: id, range: selection, filter });

/** The part of its capture that a run stands for, less the warm-up. */
export function rangeOf({ capture, range }: Run): TimeRange {
  const endNs = Math.min(range?.end_ns ?? Infinity, workbench.find(capture)?.info.duration_ns ?? 0);
  return { start_ns: Math.min(endNs, Math.max(range?.start_ns ?? 0, comparison.warm_up_ns)), end_ns: endNs };
}

export function scopeOf({ capture, range, filter }: Run): Scope {
  // A query that reads the scope is asked again when the capture has grown or its counters have changed.
  void workbench.find(capture)?.info;
  const fromNs = Math.max(range?.start_ns ?? 0, comparison.warm_up_ns);
  return { capture, from_ns: fromNs, to_ns: range?.end_ns, ...filter };
}

function runOf({ capture, range, ...filter }: SessionRun): Run {
  const tab = workbench.find(capture);
  return { capture, range, filter: tab ? storedFilter(tab.info, filter) : filter };
}

/**
 * What the session compares: the baseline, then the candidates.
 *
 * A run whose capture is not open keeps its place, and so does a baseline with no runs. No candidate ever becomes the
 * baseline unasked.
 */
class Sides {
  readonly all: Side[] = $derived(
    $state.snapshot(comparison.sides).map(({ runs, shift_ns }) => ({ runs: runs.map(runOf), shiftNs: shift_ns })),
  );
  /** The baseline and the candidates that can be compared, with their places in `all` and only the runs that are open. */
  readonly compared = $derived.by(() => {
    const isOpen = (run: Run) => workbench.find(run.capture);
    const present = this.all.map((side, index) => ({ ...side, index, runs: side.runs.filter(isOpen) }));
    return present[0]?.runs.length ? present.filter(({ runs }) => runs.length > 0) : [];
  });

  /** The letter of the side at a position in `compared`. */
  letterAt(position: number): string {
    return letterOf(this.compared[position]?.index ?? position);
  }

  has(tab: CaptureTab): boolean {
    return this.all.some(({ runs }) => runs.some((run) => run.capture === tab.id));
  }

  add(runs: Run[]) {
    if (this.all.length >= MAX_SIDES) throw new Error(`A comparison has at most ${MAX_SIDES} sides. Remove one first.`);
    this.#set([...this.all, { runs, shiftNs: 0 }]);
  }

  setRuns(index: number, runs: Run[]) {
    if (index >= this.all.length) this.add(runs);
    else this.#set(this.all.map((side, at) => (at === index ? { ...side, runs } : side)));
  }

  shift(index: number, shiftNs: number) {
    this.#set(this.all.map((side, at) => (at === index ? { ...side, shiftNs: Math.round(shiftNs) } : side)));
  }

  makeBaseline(index: number) {
    const [baseline, chosen] = [this.all[0], this.all[index]];
    if (!baseline || !chosen) return;
    const swapped = this.all.with(0, chosen).with(index, baseline);
    this.#set(swapped.map((side) => ({ ...side, shiftNs: side.shiftNs - chosen.shiftNs })));
  }

  #set(sides: Side[]) {
    const hasRuns = (side: Side) => side.runs.length > 0;
    const kept = sides.some(hasRuns) ? sides.filter((side, index) => index === 0 || hasRuns(side)) : [];
    comparison.sides = kept.map(({ runs, shiftNs }) => ({
      runs: runs.map(({ capture, range, filter }) => ({ capture, range, ...filter })),
      shift_ns: shiftNs,
    }));
  }
}

export const sides = new Sides();
