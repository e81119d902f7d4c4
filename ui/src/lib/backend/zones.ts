import { call, type Params } from './client';
import type { TimeRange, Zone, ZoneName } from './generated';

export type NamedZone = Omit<Zone, 'name'> & { name: ZoneName };

const MAX_PIXELS = 16384;
const MAX_CLOSER_LOOKS = 64;

/** A track's zones at some width, row by row. One whose `count` is above 1 stands for several that are too narrow. */
export async function fetchZones(params: Params<'zones'>): Promise<NamedZone[]> {
  const { names, zones } = await call('zones', params);
  return zones.map((zone) => ({ ...zone, name: names[zone.name] as ZoneName }));
}

/** A track's zones in order of start, for a list. They stay merged only where there are very many. */
export async function listZones(capture: number, track: string, range?: TimeRange): Promise<NamedZone[]> {
  const touching = (from_ns?: number, to_ns?: number) =>
    fetchZones({ scope: { capture, from_ns, to_ns }, track, pixels: MAX_PIXELS });
  const partsOf = async ({ start_ns, end_ns, row }: NamedZone) =>
    (await touching(start_ns, end_ns + 1)).filter(
      (part) => part.row === row && part.start_ns >= start_ns && part.end_ns <= end_ns,
    );
  const zones = await touching(range?.start_ns, range?.end_ns);
  const looksCloser = zones.filter(({ count }) => count > 1).length <= MAX_CLOSER_LOOKS;
  const parts = await Promise.all(zones.map((zone) => (looksCloser && zone.count > 1 ? partsOf(zone) : zone)));
  return parts.flat().sort((a, b) => a.start_ns - b.start_ns);
}
