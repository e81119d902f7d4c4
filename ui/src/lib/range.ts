import type { TimeRange } from './backend';
import { clamp } from './numbers';

export const lengthOf = (range: TimeRange) => range.end_ns - range.start_ns;

export const rangeBetween = (a: number, b: number): TimeRange => ({ start_ns: Math.min(a, b), end_ns: Math.max(a, b) });

export const shifted = (range: TimeRange, byNs: number) => rangeBetween(range.start_ns + byNs, range.end_ns + byNs);

/** The range `factor` times as long, with `aboutNs` staying where it is on screen. */
export function scaled(range: TimeRange, factor: number, aboutNs = (range.start_ns + range.end_ns) / 2): TimeRange {
  return rangeBetween(aboutNs + (range.start_ns - aboutNs) * factor, aboutNs + (range.end_ns - aboutNs) * factor);
}

/** The range moved, and only if it must be shortened, to lie between 0 and `endNs`. */
export function confined(range: TimeRange, endNs: number): TimeRange {
  const length = Math.min(lengthOf(range), endNs);
  const start = clamp(range.start_ns, 0, endNs - length);
  return { start_ns: start, end_ns: start + length };
}
