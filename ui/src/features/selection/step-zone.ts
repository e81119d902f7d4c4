import { listZones, type NamedZone } from '../../lib/backend';
import { leavesOut } from '../../lib/filter';
import { rangeBetween } from '../../lib/range';
import type { CaptureTab } from '../../lib/state';
import { bringIntoView } from '../timeline/markers';

/** The ids of the tracks to step through: those that the filter is about, or the one last clicked, or the first. */
export function tracksToStep({ info, filter, namedZoneTracks, focusedZoneTrack }: CaptureTab): string[] {
  const named = namedZoneTracks.map(({ id }) => id);
  const contexts = info.zone_tracks.filter(({ role }) => role === 'contexts').map(({ id }) => id);
  if (filter.within !== undefined) return named;
  if (filter.context !== undefined) return contexts;
  return focusedZoneTrack ? [focusedZoneTrack] : [...named, ...contexts].slice(0, 1);
}

/** Selects the zone after or before the selection, looking ever further until one is found. */
export async function stepZone(tab: CaptureTab, direction: -1 | 1) {
  const { selection, window, durationNs } = tab;
  const fromNs = direction > 0 ? (selection?.end_ns ?? window.start_ns) : (selection?.start_ns ?? window.end_ns);
  for (let reachNs = 1e6; reachNs < 8 * Math.max(1e6, durationNs); reachNs *= 4) {
    const range = rangeBetween(fromNs, fromNs + direction * reachNs);
    // A zone at the far end may be cut short by the range, unless the capture ends there too.
    const isInside = ({ start_ns, end_ns }: NamedZone) =>
      direction > 0
        ? start_ns >= fromNs && (end_ns < range.end_ns || range.end_ns >= durationNs)
        : end_ns <= fromNs && (start_ns > range.start_ns || range.start_ns <= 0);
    const distanceNs = (zone: NamedZone) => (direction > 0 ? zone.start_ns - fromNs : fromNs - zone.end_ns);
    const isPast = (zone: NamedZone) => distanceNs(zone) >= 0 && zone.end_ns > zone.start_ns;
    const zones = await Promise.all(tracksToStep(tab).map((track) => listZones(tab.id, track, range)));
    const [nearest] = zones
      .flat()
      .filter((zone) => isPast(zone) && !leavesOut(tab.filter, zone.name))
      .sort((a, b) => distanceNs(a) - distanceNs(b));
    if (nearest && isInside(nearest)) {
      tab.select(nearest);
      return bringIntoView(tab, nearest.start_ns);
    }
  }
}
