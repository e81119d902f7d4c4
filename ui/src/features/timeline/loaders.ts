import { fetchFrameTimes, fetchSeries, fetchZones, type NamedZone, type Scope, type Series } from '../../lib/backend';
import { isFiltering, type Filter } from '../../lib/filter';
import type { CaptureTab } from '../../lib/state';
import { settingsFor } from '../../lib/state/analysis-settings';
import { endOf, type Bounds } from './buckets';
import type { Loader } from './level';
import { lastValueNs, patchSeries, patchZones } from './patching';

const COUNTERS_A_REQUEST = 256;

/** Zones of different rows and queues may reach the file this far out of order. */
const DISORDER_NS = 100e6;
/** These are worked out from the reports, so they are never late. */
const TIMELY_TRACKS = ['bottlenecks', 'contexts', 'gaps'];

const seriesLoader = (load: Loader<Series>['load']): Loader<Series> => ({
  load,
  settledNs: lastValueNs,
  patch: patchSeries,
});

const scopeOf = (tab: CaptureTab, bounds: Bounds): Scope => ({
  capture: tab.id,
  from_ns: bounds.startNs,
  to_ns: endOf(bounds),
});

/** Counters by their symbols. Sampled ones cannot be told apart by context or zone, so they are drawn unfiltered. */
export function counterLoader(tab: CaptureTab): Loader<Series> {
  const { filter, counters } = tab;
  const load = async (symbols: string[], bounds: Bounds, filter: Filter) => {
    const scope = { ...scopeOf(tab, bounds), ...filter };
    const loaded: [string, Series][] = [];
    for (let first = 0; first < symbols.length; first += COUNTERS_A_REQUEST) {
      const counters = symbols.slice(first, first + COUNTERS_A_REQUEST);
      const series = await fetchSeries({ scope, counters, buckets: bounds.buckets });
      for (const [index, symbol] of counters.entries()) loaded.push([symbol, series[index] as Series]);
    }
    return loaded;
  };
  return seriesLoader(async (symbols, bounds) => {
    const unfiltered = symbols.filter((symbol) => isFiltering(filter) && counters.get(symbol)?.origin === 'sampled');
    const filtered = symbols.filter((symbol) => !unfiltered.includes(symbol));
    return (await Promise.all([load(filtered, bounds, filter), load(unfiltered, bounds, {})])).flat();
  });
}

/** Zone tracks by their ids. A filter only dims zones, so it plays no part here. */
export function zoneLoader(tab: CaptureTab): Loader<{ zones: NamedZone[] }> {
  const settings = settingsFor(tab);
  const load = (track: string, bounds: Bounds) =>
    fetchZones({ scope: scopeOf(tab, bounds), track, pixels: bounds.buckets, settings });
  return {
    load: (tracks, bounds) => Promise.all(tracks.map(async (track) => [track, { zones: await load(track, bounds) }])),
    settledNs: ({ zones, endNs }, track) =>
      TIMELY_TRACKS.includes(track) ? endNs : zones.reduce((ns, zone) => Math.max(ns, zone.end_ns), 0) - DISORDER_NS,
    patch: (old, { zones }, part, wanted) => ({ zones: patchZones(old, zones, part, wanted) }),
  };
}

/** The frame times of tracks of frames, by their ids. */
export function frameTimeLoader(tab: CaptureTab): Loader<Series> {
  const load = (track: string, bounds: Bounds) =>
    fetchFrameTimes({ scope: scopeOf(tab, bounds), track, buckets: bounds.buckets });
  return seriesLoader((tracks, bounds) => Promise.all(tracks.map(async (track) => [track, await load(track, bounds)])));
}
