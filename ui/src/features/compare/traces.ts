import { fetchSeries, type Series, type TimeRange } from '../../lib/backend';
import { lengthOf } from '../../lib/range';
import { workbench } from '../../lib/state';
import { fetchFrames } from '../frames/hitches.svelte';
import { bestShift } from './curves';
import { rangeOf, type Run, type Side } from './sides.svelte';
import { MIN_FRAME_PX } from '../timeline/counter-data.svelte';

export type ShownSide = Side & { index: number };

/** A counter in one run. Times count from the start of the run, before any shift. */
export interface Trace extends Series {
  side: number;
  startNs: number;
  bucketNs: number;
}

const ALIGNMENT_BUCKETS = 4096;
const BUCKET_PX = 2;

/** The median frame of a side's first run, if it has frames. */
export async function fetchFrameNs({ runs: [run] }: Side): Promise<number | undefined> {
  const tab = run && workbench.find(run.capture);
  return tab?.hasZoneTrack('frames') ? (await fetchFrames(tab, null))[0]?.median_ns : undefined;
}

/** Narrow frames would make a hedge of spikes, so a bucket then holds whole frames and the line is their level. */
export function bucketNsFor(nsPerPixel: number, frameNs?: number): number {
  const fineNs = BUCKET_PX * nsPerPixel;
  return frameNs && frameNs < MIN_FRAME_PX * nsPerPixel ? frameNs * Math.max(2, Math.ceil(fineNs / frameNs)) : fineNs;
}

/** The part of a run that lies in `view`, in buckets of about `bucketNs`. */
export async function fetchTrace(
  run: Run,
  side: number,
  symbol: string,
  view: TimeRange,
  bucketNs: number,
): Promise<Trace[]> {
  const range = rangeOf(run);
  const [startNs, endNs] = [Math.max(0, Math.floor(view.start_ns)), Math.min(lengthOf(range), Math.ceil(view.end_ns))];
  if (endNs <= startNs) return [];
  const buckets = Math.ceil((endNs - startNs) / Math.max(1, bucketNs));
  const [from_ns, to_ns] = [range.start_ns + startNs, range.start_ns + endNs];
  const scope = { capture: run.capture, from_ns, to_ns, ...run.filter };
  const series = await fetchSeries({ scope, counters: [symbol], buckets });
  return series.map((each) => ({ ...each, side, startNs, bucketNs: (endNs - startNs) / buckets }));
}

/** The shift at which a candidate's counter is most like the baseline's, within the view. */
export async function findShiftNs(baseline: Side, candidate: Side, symbol: string, view: TimeRange): Promise<number> {
  const bucketNs = Math.max(1, lengthOf(view) / ALIGNMENT_BUCKETS);
  const firstOf = async ({ runs: [run] }: Side) => run && (await fetchTrace(run, 0, symbol, view, bucketNs))[0];
  const [fixed, moving] = await Promise.all([firstOf(baseline), firstOf(candidate)]);
  return fixed && moving ? bucketNs * bestShift(fixed.value, moving.value, ALIGNMENT_BUCKETS / 2) : 0;
}
