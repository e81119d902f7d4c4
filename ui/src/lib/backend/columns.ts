import { call, type CallOptions, type Params } from './client';

/** One counter over equal buckets of time. Counts are rates per second; NaN means that nothing was measured. */
export interface Series {
  value: Float32Array;
  min: Float32Array;
  max: Float32Array;
}

/** The series of each counter, in the order asked for. */
export async function fetchSeries(params: Params<'series'>, options?: CallOptions): Promise<Series[]> {
  const floats = new Float32Array(await call('series', params, options));
  const column = (index: number) => floats.subarray(index * params.buckets, (index + 1) * params.buckets);
  return params.counters.map((_, i) => ({ value: column(3 * i), min: column(3 * i + 1), max: column(3 * i + 2) }));
}

/** Single intervals between reports, with a column of values for each counter. Counts are rates per second. */
export interface Intervals {
  start_ns: Float64Array;
  end_ns: Float64Array;
  values: Float64Array[];
}

/** The first `limit` intervals that start in the scope. */
export async function fetchIntervals(params: Params<'intervals'>, options?: CallOptions): Promise<Intervals> {
  const floats = new Float64Array(await call('intervals', params, options));
  const length = floats.length / (2 + params.counters.length);
  const column = (index: number) => floats.subarray(index * length, (index + 1) * length);
  return { start_ns: column(0), end_ns: column(1), values: params.counters.map((_, i) => column(2 + i)) };
}
