import { call, type CallOptions, type Params } from './client';

/** One counter over equal buckets of time. Counts are rates per second; NaN means that nothing was measured. */
export interface Series {
  value: Float32Array;
  min: Float32Array;
  max: Float32Array;
}

function seriesAt(floats: Float32Array, position: number, buckets: number): Series {
  const column = (at: number) => floats.subarray((3 * position + at) * buckets, (3 * position + at + 1) * buckets);
  return { value: column(0), min: column(1), max: column(2) };
}

/** The lengths of a track's frames, in nanoseconds. */
export async function fetchFrameTimes(params: Params<'frame_times'>): Promise<Series> {
  return seriesAt(new Float32Array(await call('frame_times', params)), 0, params.buckets);
}

/** The series of each counter, in the order asked for. */
export async function fetchSeries(params: Params<'series'>, options?: CallOptions): Promise<Series[]> {
  const floats = new Float32Array(await call('series', params, options));
  return params.counters.map((_, position) => seriesAt(floats, position, params.buckets));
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
