import type { NamedZone, TimeRange } from '../../lib/backend';
import { clamp } from '../../lib/numbers';
import type { Coverage } from './buckets';

/** A part of the time axis, and the zones to draw there. They may reach beyond it. */
export interface Stretch<Zones = NamedZone[]> extends TimeRange {
  zones: Zones;
}

/** Shares out the axis among layers, finest first: each gets what it covers of the time that the finer ones leave. */
export function stretchesOf<Zones>(
  layers: readonly (Coverage & { zones: Zones })[],
  fromNs = 0,
  toNs = Infinity,
): Stretch<Zones>[] {
  const [layer, ...coarser] = layers;
  if (!layer || fromNs >= toNs) return [];
  const [start_ns, end_ns] = [clamp(layer.startNs, fromNs, toNs), clamp(layer.endNs, fromNs, toNs)];
  const own = start_ns < end_ns ? [{ start_ns, end_ns, zones: layer.zones }] : [];
  return [...stretchesOf(coarser, fromNs, start_ns), ...own, ...stretchesOf(coarser, end_ns, toNs)];
}

const holds = ({ start_ns, end_ns }: TimeRange, ns: number) => start_ns <= ns && ns < end_ns;

/** The zones of all stretches, each from the one in which it starts. */
export function zonesOf(stretches: readonly Stretch[]): NamedZone[] {
  return stretches.flatMap((stretch) => {
    const isLast = stretch === stretches.at(-1);
    return stretch.zones.filter(
      ({ start_ns }) => start_ns >= stretch.start_ns && (isLast || start_ns < stretch.end_ns),
    );
  });
}

/** The zone of a row at a time, or else the nearest within `reachNs`, since the narrowest could not be hit. */
export function zoneAt(stretches: readonly Stretch[], row: number, ns: number, reachNs: number): NamedZone | undefined {
  let [nearest, nearestNs]: [NamedZone | undefined, number] = [undefined, reachNs];
  for (const zone of stretches.find((stretch) => holds(stretch, ns))?.zones ?? []) {
    const distanceNs = Math.max(zone.start_ns - ns, ns - zone.end_ns, 0);
    if (zone.row === row && distanceNs <= nearestNs) [nearest, nearestNs] = [zone, distanceNs];
  }
  return nearest;
}
