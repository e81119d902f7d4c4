import type { Series, TimeRange } from '../../lib/backend';
import { clamp } from '../../lib/numbers';
import { lengthOf } from '../../lib/range';

/** A stretch of the time axis, cut into equal buckets. */
export interface Bounds {
  startNs: number;
  bucketNs: number;
  buckets: number;
}

/** The time that fetched data covers, and how finely. It says nothing past `endNs`, which a recording had not reached. */
export interface Coverage {
  startNs: number;
  bucketNs: number;
  endNs: number;
}

/** One counter over some bounds. */
export type Layer = Series & Coverage;

const MAX_BUCKETS = 16384;
const WHOLE_BUCKETS = 2048;

export const endOf = ({ startNs, bucketNs, buckets }: Bounds) => startNs + bucketNs * buckets;

/** A power of two near `ns`, or with a unit that times a power of two, and never less than the unit. */
function bucketNear(ns: number, round: (exponent: number) => number, unitNs?: number): number {
  return unitNs ? unitNs * 2 ** Math.max(0, round(Math.log2(ns / unitNs))) : 2 ** round(Math.log2(ns));
}

/**
 * What to fetch for a view: about a bucket a column, and `screensAround` widths more on each side.
 *
 * Buckets start at multiples of their length, so panning never changes what one holds.
 * The previous bounds are kept for as long as they serve, which is what spares most movements a request.
 */
export function boundsFor(
  view: TimeRange,
  pixels: number,
  axisEndNs: number,
  previous?: Bounds,
  unitNs?: number,
  screensAround = 1,
): Bounds {
  const length = lengthOf(view);
  const bucketNs = bucketNear(length / clamp(pixels, 1, MAX_BUCKETS / 4.5), Math.round, unitNs);
  const serves =
    previous?.bucketNs === bucketNs &&
    previous.startNs <= Math.max(0, view.start_ns - length / 2) &&
    endOf(previous) >= Math.min(axisEndNs, view.end_ns + length / 2);
  if (serves) return previous;
  const first = Math.max(0, Math.floor((view.start_ns - screensAround * length) / bucketNs));
  const last = Math.ceil(Math.min(axisEndNs, view.end_ns + screensAround * length) / bucketNs);
  return { startNs: first * bucketNs, bucketNs, buckets: Math.max(1, last - first) };
}

/** What to fetch of a whole capture, to have something to draw wherever the view goes. */
export function wholeBounds(durationNs: number, unitNs?: number): Bounds {
  const bucketNs = bucketNear(durationNs / WHOLE_BUCKETS, Math.ceil, unitNs);
  return { startNs: 0, bucketNs, buckets: Math.ceil(durationNs / bucketNs) };
}

export function emptySeries(length: number): Series {
  const column = () => new Float32Array(length).fill(NaN);
  return { value: column(), min: column(), max: column() };
}

/**
 * Fills `into` with one entry for each pixel column of the view, each from the first layer that covers it.
 *
 * Every bucket falls in exactly one column's extremes, so no spike is lost. A column's value is that of one bucket,
 * never a mean of several: ratios cannot be averaged.
 */
export function resample(layers: readonly Layer[], view: TimeRange, into: Series, from = 0, to = into.value.length) {
  const [layer, ...coarser] = layers;
  if (from >= to) return;
  if (!layer) {
    for (const column of [into.value, into.min, into.max]) column.fill(NaN, from, to);
    return;
  }
  const columnNs = lengthOf(view) / into.value.length;
  const first = clamp(Math.ceil((layer.startNs - view.start_ns) / columnNs - 0.5), from, to);
  const end = clamp(Math.ceil((layer.endNs - view.start_ns) / columnNs), first, to);
  gather(layer, (view.start_ns - layer.startNs) / layer.bucketNs, columnNs / layer.bucketNs, into, first, end);
  resample(coarser, view, into, from, first);
  resample(coarser, view, into, end, to);
}

/** Column 0 starts `origin` buckets into the series, and each is `across` buckets wide. This runs for every pixel. */
function gather(series: Series, origin: number, across: number, into: Series, from: number, to: number) {
  const { value: values, min: mins, max: maxes } = series;
  const { value: columnValues, min: columnMins, max: columnMaxes } = into;
  const lastColumn = columnValues.length - 1;
  for (let column = from; column < to; column++) {
    const at = origin + column * across;
    const middle = (at + across / 2) | 0;
    // The columns at the edges also take the buckets that are only partly in view.
    const first = column === 0 ? at | 0 : across > 1 ? (at + 0.5) | 0 : middle;
    const next = origin + (column + 1) * across;
    const end = column === lastColumn ? Math.ceil(next) | 0 : across > 1 ? (next + 0.5) | 0 : middle + 1;
    let value = NaN;
    let min = Infinity;
    let max = -Infinity;
    for (let bucket = Math.max(0, first); bucket < end && bucket < values.length; bucket++) {
      if ((mins[bucket] as number) < min) min = mins[bucket] as number;
      if ((maxes[bucket] as number) > max) max = maxes[bucket] as number;
      const here = values[bucket] as number;
      if (Number.isNaN(value) || (bucket === middle && !Number.isNaN(here))) value = here;
    }
    columnValues[column] = value;
    columnMins[column] = min <= max ? min : NaN;
    columnMaxes[column] = min <= max ? max : NaN;
  }
}
