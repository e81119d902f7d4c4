import { call, type FramesOfTrack, type TimeRange } from '../../lib/backend';
import { scaled } from '../../lib/range';
import type { CaptureTab } from '../../lib/state';
import { frameBudgetNs } from '../../lib/state/frame-budget';
import { toast } from '../../lib/widgets';

/** How many times its own length a hitch gets of the view. */
const SURROUNDINGS = 5;
/** A program that is locked to the display's rate jitters around its budget, and misses no refresh by that. */
const BUDGET_TOLERANCE = 1.05;

/** The hitch that was last gone to, and what was selected before the first. */
let visit = $state.raw<{ selection: TimeRange | null; before: TimeRange | null } | null>(null);

/** The selection, unless it is a hitch that was gone to: that must not take the others off the list. */
export const rangeOf = ({ selection }: CaptureTab) =>
  selection && visit?.selection === selection ? visit.before : selection;

export const fetchFrames = (tab: CaptureTab, range: TimeRange | null) =>
  call('frames', {
    scope: { capture: tab.info.id, from_ns: range?.start_ns, to_ns: range?.end_ns },
    budget_ns: BUDGET_TOLERANCE * frameBudgetNs(),
  });

/** Those of the track that was last clicked, or else the profiled program's. */
export const chosenAmong = (tab: CaptureTab, all: FramesOfTrack[]) =>
  all.find(({ track }) => track === tab.focusedZoneTrack) ?? all[0];

export function goToHitch(tab: CaptureTab, hitch: TimeRange) {
  const before = rangeOf(tab);
  tab.select(hitch);
  visit = { selection: tab.selection, before };
  tab.window = scaled(hitch, SURROUNDINGS);
}

export async function stepHitch(tab: CaptureTab, direction: -1 | 1) {
  const hitches = chosenAmong(tab, await fetchFrames(tab, null))?.hitches ?? [];
  const fromNs = tab.selection?.start_ns ?? -direction * Infinity;
  const next =
    direction > 0
      ? hitches.find(({ start_ns }) => start_ns > fromNs)
      : hitches.findLast(({ start_ns }) => start_ns < fromNs);
  if (next) goToHitch(tab, next);
  else
    toast(hitches.length === 0 ? 'No frame is a hitch.' : `There is no ${direction > 0 ? 'later' : 'earlier'} hitch.`);
}
