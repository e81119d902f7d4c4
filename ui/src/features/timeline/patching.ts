// A recording grows, and a pan brings new time into reach. Only that stretch is fetched, and joined to what is known.

import type { NamedZone, Series } from '../../lib/backend';
import { emptySeries, endOf, type Bounds, type Coverage, type Layer } from './buckets';

/** Patches start at a multiple of this many buckets, so that the slices of the bottleneck lane keep their places. */
const ALIGNMENT = 4;

/** The buckets of `wanted` that hold a range of time. */
export function partOf(wanted: Bounds, fromNs: number, toNs: number): Bounds {
  const { startNs, bucketNs, buckets } = wanted;
  const alignedNs = Math.floor(fromNs / (ALIGNMENT * bucketNs)) * ALIGNMENT * bucketNs;
  const first = Math.min(buckets - 1, Math.max(0, Math.round((alignedNs - startNs) / bucketNs)));
  const end = Math.min(buckets, Math.ceil((toNs - startNs) / bucketNs));
  return { startNs: startNs + first * bucketNs, bucketNs, buckets: Math.max(1, end - first) };
}

/** A series over `wanted`, from `fresh`, which covers `part`, and elsewhere from `old`. */
export function patchSeries(old: Layer, fresh: Series, part: Bounds, wanted: Bounds): Series {
  const patched = emptySeries(wanted.buckets);
  const copy = (series: Series, startNs: number, skipped: number) => {
    const offset = Math.round((startNs - wanted.startNs) / wanted.bucketNs);
    const [from, to] = [Math.max(skipped, -offset), Math.min(series.value.length, wanted.buckets - offset)];
    if (from >= to) return;
    for (const column of ['value', 'min', 'max'] as const)
      patched[column].set(series[column].subarray(from, to), offset + from);
  };
  copy(old, old.startNs, 0);
  // An interval that began before the part is not in it, so the first buckets may be empty only there.
  const firstKnown = fresh.value.findIndex((value) => !Number.isNaN(value));
  if (firstKnown >= 0) copy(fresh, part.startNs, firstKnown);
  return patched;
}

/** The start of the last bucket that has a value. */
export function lastValueNs({ value, startNs, bucketNs }: Layer): number {
  return startNs + bucketNs * value.findLastIndex((each) => !Number.isNaN(each));
}

/** The zones that touch `wanted`, from `fresh`, which are those that touch `part`, and elsewhere from `old`. */
export function patchZones(
  old: Coverage & { zones: NamedZone[] },
  fresh: NamedZone[],
  part: Bounds,
  wanted: Bounds,
): NamedZone[] {
  const zones = [...fresh];
  const [firstInRow, lastInRow] = [new Map<number, number>(), new Map<number, NamedZone>()];
  for (const [index, zone] of fresh.entries()) {
    if (!firstInRow.has(zone.row)) firstInRow.set(zone.row, index);
    lastInRow.set(zone.row, zone);
  }
  const before: NamedZone[] = [];
  for (const zone of old.zones) {
    if (zone.end_ns < wanted.startNs || zone.start_ns >= endOf(wanted)) continue;
    const firstAt = firstInRow.get(zone.row) ?? -1;
    const [first, last] = [fresh[firstAt], lastInRow.get(zone.row)];
    // Contexts and limits are cut where a part begins, so one that lies across that time comes in two pieces.
    if (zone.start_ns < Math.min(part.startNs, first?.start_ns ?? Infinity)) {
      if (!first || zone.end_ns <= first.start_ns) before.push(zone);
      else if (isAlike(zone, first)) zones[firstAt] = { ...first, start_ns: zone.start_ns };
      else before.push({ ...zone, end_ns: first.start_ns });
    } else if (zone.end_ns > Math.max(endOf(part), last?.end_ns ?? 0)) {
      zones.push({ ...zone, start_ns: Math.max(zone.start_ns, last?.end_ns ?? 0) });
    }
  }
  return before.concat(zones);
}

const isAlike = (a: NamedZone, b: NamedZone) => a.count + b.count === 2 && a.name.name === b.name.name;
