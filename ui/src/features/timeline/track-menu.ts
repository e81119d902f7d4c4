import { fetchIntervals, fetchSeries, type CounterInfo, type TimeRange } from '../../lib/backend';
import { lengthOf, rangeBetween, scaled } from '../../lib/range';
import type { CaptureTab } from '../../lib/state';
import type { Track } from '../../lib/state/tracks.svelte';
import { toast, type MenuItem } from '../../lib/widgets';

const SEARCH_BUCKETS = 1024;
const MAX_INTERVALS = 8192;
/** How many times its own length a found interval gets of the view. */
const SURROUNDINGS = 120;

/** The interval with a counter's highest or lowest value, found by closing in on the bucket that holds it. */
async function findExtreme(tab: CaptureTab, symbol: string, which: 'min' | 'max'): Promise<TimeRange | null> {
  const counters = [symbol];
  const indexOfExtreme = (values: Iterable<number>) => {
    const signed = Array.from(values, (value) => (Number.isNaN(value) ? -Infinity : which === 'max' ? value : -value));
    const best = Math.max(...signed);
    return best === -Infinity ? -1 : signed.indexOf(best);
  };
  let range = rangeBetween(0, tab.durationNs);
  for (;;) {
    const scope = { ...tab.scope, from_ns: range.start_ns, to_ns: range.end_ns };
    const { start_ns, end_ns, values } = await fetchIntervals({ scope, counters, limit: MAX_INTERVALS });
    if (start_ns.length < MAX_INTERVALS || lengthOf(range) < SEARCH_BUCKETS) {
      const index = indexOfExtreme(values[0] ?? []);
      return index < 0 ? null : rangeBetween(start_ns[index] ?? 0, end_ns[index] ?? 0);
    }
    const [series] = await fetchSeries({ scope, counters, buckets: SEARCH_BUCKETS });
    const index = indexOfExtreme(series?.[which] ?? []);
    if (index < 0) return null;
    const bucketNs = lengthOf(range) / SEARCH_BUCKETS;
    range = rangeBetween(range.start_ns + (index - 1) * bucketNs, range.start_ns + (index + 2) * bucketNs);
  }
}

export async function goToExtreme(tab: CaptureTab, counter: CounterInfo, which: 'min' | 'max') {
  const interval = await findExtreme(tab, counter.symbol, which);
  if (!interval) return toast(`${counter.name} has no values here`);
  tab.focus = counter.symbol;
  tab.select(interval);
  tab.window = scaled(interval, SURROUNDINGS);
}

export function counterMenu(tab: CaptureTab, counter: CounterInfo): MenuItem[] {
  return [
    { label: 'Explain this value', icon: 'formula', run: () => tab.explain(counter.symbol) },
    { label: 'Go to the highest value', icon: 'peak', run: () => goToExtreme(tab, counter, 'max') },
    { label: 'Go to the lowest value', run: () => goToExtreme(tab, counter, 'min') },
  ];
}

export function trackMenu(tab: CaptureTab, track: Track): MenuItem[] {
  const { tracks } = tab;
  const counters = tracks.countersOf(track);
  const counter = counters.find((counter) => counter === tab.focused) ?? counters[0];
  const partners = tracks.all.filter((other) => tracks.canMerge(track, other)).slice(0, 8);
  const sharing: MenuItem[] = [
    { label: 'Stack', checked: track.stacked, run: () => (track.stacked = !track.stacked) },
    { label: 'Split into separate tracks', run: () => tracks.split(track) },
  ];
  return [
    ...(counter ? counterMenu(tab, counter) : []),
    'separator',
    { label: 'Pin to the top', checked: track.pinned, run: () => (track.pinned = !track.pinned) },
    {
      label: 'Scale to what is in view',
      checked: track.scaleToView,
      run: () => (track.scaleToView = !track.scaleToView),
    },
    ...(counters.length > 1 ? sharing : []),
    ...partners.map((other) => ({
      label: `Overlay on ${tracks.countersOf(other)[0]?.name}`,
      run: () => tracks.merge(track, other),
    })),
    'separator',
    { label: 'Move up', icon: 'arrow-up', shortcut: 'Alt+Up', run: () => tracks.step(track, -1) },
    { label: 'Move down', icon: 'arrow-down', shortcut: 'Alt+Down', run: () => tracks.step(track, 1) },
    { label: 'Make taller', run: () => tracks.resize(track, track.height * 1.6) },
    { label: 'Make shorter', run: () => tracks.resize(track, track.height / 1.6) },
    { label: 'Remove', icon: 'close', shortcut: 'Delete', run: () => tracks.remove(track) },
  ];
}
