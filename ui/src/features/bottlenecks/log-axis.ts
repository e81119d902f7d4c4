export interface LogAxis {
  low: number;
  high: number;
  /** Powers of ten. */
  ticks: number[];
  at: (value: number) => number;
}

/** Space beyond the outermost values, in decades. */
const MARGIN = 0.3;
/** So that an axis always has two ticks. */
const MIN_DECADES = 2;

/** Holds every value between two pixel positions, with ticks at least `gapPx` apart. */
export function logAxis(values: number[], fromPx: number, toPx: number, gapPx: number): LogAxis {
  const last = Math.log10(Math.max(...values)) + MARGIN;
  const first = Math.min(Math.log10(Math.min(...values)) - MARGIN, last - MIN_DECADES);
  const decadePx = (toPx - fromPx) / (last - first);
  const step = Math.ceil(gapPx / Math.max(1, Math.abs(decadePx)));
  const ticks = [];
  for (let power = Math.ceil(first); power <= last; power += step) ticks.push(Number(`1e${power}`));
  return { low: 10 ** first, high: 10 ** last, ticks, at: (value) => fromPx + decadePx * (Math.log10(value) - first) };
}
