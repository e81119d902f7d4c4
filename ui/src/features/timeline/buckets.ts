import type { Series, TimeRange } from '../../lib/backend';
import { lengthOf } from '../../lib/range';

/** A stretch of the time axis, cut into equal buckets. */
export interface Bounds {
  startNs: number;
  bucketNs: number;
  buckets: number;
}

/** One counter over some bounds. It says nothing of the time past `endNs`, which a recording had not yet reached. */
export interface Layer extends Series {
  startNs: number;
  bucketNs: number;
  endNs: number;
}

const MOST_BUCKETS = 16384;

export const endOf = ({ startNs, bucketNs, buckets }: Bounds) => startNs + bucketNs * buckets;

/**
 * What to fetch for a view: about a bucket a pixel, and a screen's width more on each side.
 *
 * Bucket lengths are powers of two and buckets start at their multiples, so panning never changes what a bucket holds.
 * The previous bounds are kept for as long as they serve, which is what spares most frames a request.
 */
export function boundsFor(view: TimeRange, pixels: number, axisEndNs: number, previous?: Bounds): Bounds {
  const length = lengthOf(view);
  const wanted = Math.min(Math.max(1, pixels), MOST_BUCKETS / 4.5);
  const bucketNs = 2 ** Math.round(Math.log2(length / wanted));
  const serves =
    previous?.bucketNs === bucketNs &&
    previous.startNs <= Math.max(0, view.start_ns - length / 4) &&
    endOf(previous) >= Math.min(axisEndNs, view.end_ns + length / 4);
  if (serves) return previous;
  const first = Math.max(0, Math.floor((view.start_ns - length) / bucketNs));
  const last = Math.ceil(Math.min(axisEndNs, view.end_ns + length) / bucketNs);
  return { startNs: first * bucketNs, bucketNs, buckets: Math.max(1, last - first) };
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
export function resample(layers: readonly Layer[], view: TimeRange, into: Series) {
  const columns = into.value.length;
  const columnNs = lengthOf(view) / columns;
  for (let column = 0; column < columns; column++) {
    const fromNs = view.start_ns + column * columnNs;
    const middleNs = fromNs + columnNs / 2;
    let [value, min, max] = [NaN, NaN, NaN];
    for (const layer of layers) {
      if (middleNs < layer.startNs || fromNs >= layer.endNs) continue;
      const at = (fromNs - layer.startNs) / layer.bucketNs;
      const across = columnNs / layer.bucketNs;
      const middle = Math.floor(at + across / 2);
      const first = Math.max(0, across > 1 && column > 0 ? Math.round(at) : column > 0 ? middle : Math.floor(at));
      const end = column === columns - 1 ? Math.ceil(at + across) : across > 1 ? Math.round(at + across) : middle + 1;
      for (let bucket = first; bucket < end && bucket < layer.value.length; bucket++) {
        const here = layer.value[bucket] as number;
        if (Number.isNaN(here)) continue;
        if (bucket === middle || Number.isNaN(value)) value = here;
        // Negated, so that the first bucket replaces NaN.
        if (!((layer.min[bucket] as number) >= min)) min = layer.min[bucket] as number;
        if (!((layer.max[bucket] as number) <= max)) max = layer.max[bucket] as number;
      }
      break;
    }
    into.value[column] = value;
    into.min[column] = min;
    into.max[column] = max;
  }
}

/** A layer from values that each hold from their time to the next. */
export function layerOfSteps(timesNs: readonly number[], values: readonly number[], bounds: Bounds): Layer {
  const { startNs, bucketNs, buckets } = bounds;
  const layer = { ...emptySeries(buckets), startNs, bucketNs, endNs: endOf(bounds) };
  const heldNs = new Float64Array(buckets);
  for (const [index, value] of values.entries()) {
    const [from, to] = [timesNs[index] ?? NaN, timesNs[index + 1] ?? NaN];
    const end = Math.min(buckets, Math.ceil((to - startNs) / bucketNs));
    for (let bucket = Math.max(0, Math.floor((from - startNs) / bucketNs)); bucket < end; bucket++) {
      const edge = startNs + bucket * bucketNs;
      const [before, added] = [heldNs[bucket] as number, Math.min(to, edge + bucketNs) - Math.max(from, edge)];
      const was = (series: Float32Array) => (before > 0 ? (series[bucket] as number) : value);
      layer.value[bucket] = (was(layer.value) * before + value * added) / (before + added);
      layer.min[bucket] = Math.min(was(layer.min), value);
      layer.max[bucket] = Math.max(was(layer.max), value);
      heldNs[bucket] = before + added;
    }
  }
  return layer;
}
