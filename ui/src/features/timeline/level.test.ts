import { expect, test } from 'vitest';
import type { NamedZone, Series, ZoneName } from '../../lib/backend';
import { emptySeries, endOf, type Bounds } from './buckets';
import { Level, type Loader } from './level';
import { lastValueNs, patchSeries, patchZones } from './patching';

const BUCKET_NS = 1e6;
const boundsOf = (first: number, buckets: number) => ({ startNs: first * BUCKET_NS, bucketNs: BUCKET_NS, buckets });

/** Intervals of three buckets. As in the backend, one that starts before the bounds is left out. */
function seriesUpTo(knownNs: number, { startNs, buckets }: Bounds): Series {
  const series = emptySeries(buckets);
  for (let at = 0; at < buckets; at++) {
    const intervalNs = Math.floor((startNs + at * BUCKET_NS) / 3e6) * 3e6;
    if (intervalNs >= startNs && intervalNs + 3e6 <= knownNs)
      series.value[at] = series.min[at] = series.max[at] = intervalNs / 3e6;
  }
  return series;
}

function seriesLevel(knownNs: () => number) {
  const asked: Bounds[] = [];
  const load: Loader<Series>['load'] = async (ids, bounds) => {
    asked.push(bounds);
    return ids.map((id) => [id, seriesUpTo(knownNs(), bounds)]);
  };
  return { asked, level: new Level({ load, settledNs: lastValueNs, patch: patchSeries }) };
}

test('a growing series is asked only for its end, and is then what one request would give', async () => {
  for (const lateNs of [0, 250e6]) {
    let reachedNs = 0;
    const { asked, level } = seriesLevel(() => reachedNs - lateNs);
    const bounds = boundsOf(0, 4000);
    for (reachedNs = 1e9; reachedNs < 1.6e9; reachedNs += 100e6) {
      const layer = (await level.fetch(['a'], bounds, reachedNs, true)).get('a');
      expect(layer?.value).toEqual(seriesUpTo(reachedNs - lateNs, bounds).value);
    }
    expect(Math.max(...asked.slice(1).map(({ buckets }) => buckets))).toBeLessThan(110 + lateNs / BUCKET_NS);
  }
});

test('a pan asks for what comes into reach, and for all in one piece when it ends', async () => {
  const { asked, level } = seriesLevel(() => 1e10);
  await level.fetch(['a'], boundsOf(3000, 3000), 1e10, false);
  for (const first of [3600, 2400]) {
    const layer = (await level.fetch(['a'], boundsOf(first, 3000), 1e10, true)).get('a');
    expect(layer?.value).toEqual(seriesUpTo(1e10, boundsOf(first, 3000)).value);
  }
  for (let again = 0; again < 2; again++) await level.fetch(['a'], boundsOf(2400, 3000), 1e10, false);
  expect(asked.map(({ buckets }) => buckets)).toEqual([3000, 604, 1201, 3000]);
});

test('patched zones come once and whole, whether the backend cuts them or not', () => {
  const zone = (start_ns: number, end_ns: number, name: string, row = 0): NamedZone => ({
    start_ns,
    end_ns,
    row,
    count: 1,
    name: { name } as ZoneName,
  });
  const all = [zone(0, 8, 'a'), zone(8, 25, 'b'), zone(25, 26, 'a'), zone(30, 60, 'c'), zone(2, 50, 'd', 1)];
  const wanted = { startNs: 0, bucketNs: 1, buckets: 64 };
  const inOrder = (zones: NamedZone[]) => zones.toSorted((a, b) => a.row - b.row || a.start_ns - b.start_ns);
  for (const cuts of [false, true]) {
    const touching = (bounds: Bounds) =>
      all
        .filter(({ start_ns, end_ns }) => end_ns > bounds.startNs && start_ns < endOf(bounds))
        .map((it) =>
          cuts
            ? { ...it, start_ns: Math.max(it.start_ns, bounds.startNs), end_ns: Math.min(it.end_ns, endOf(bounds)) }
            : it,
        );
    for (let startNs = 1; startNs < 60; startNs++) {
      const old = { ...wanted, endNs: startNs + 2, zones: touching({ ...wanted, buckets: startNs + 2 }) };
      const part = { startNs, bucketNs: 1, buckets: 64 - startNs };
      expect(inOrder(patchZones(old, touching(part), part, wanted)), `from ${startNs}`).toEqual(all);
    }
  }
});
