import type { NamedZone, ZoneName } from '../../lib/backend';
import type { Coverage } from './buckets';
import { ZONE_FIELDS, type PackedZones, type ZoneLook } from './scene';

type ZoneLayer = Coverage & { zones: NamedZone[] };

/** Gives a function that packs each layer once, however often it is asked to. */
export function zonePacker(lookOf: (name: ZoneName) => ZoneLook): (layer: ZoneLayer) => PackedZones {
  const known = new WeakMap<ZoneLayer, PackedZones>();
  const pack = ({ zones, ...coverage }: ZoneLayer): PackedZones => {
    const fields = new Float64Array(ZONE_FIELDS * zones.length);
    const positions = new Map<ZoneName, number>();
    let at = 0;
    for (const { start_ns, end_ns, row, count, name } of zones) {
      if (!positions.has(name)) positions.set(name, positions.size);
      fields[at++] = start_ns;
      fields[at++] = end_ns;
      fields[at++] = row;
      fields[at++] = count;
      fields[at++] = positions.get(name) as number;
    }
    return { ...coverage, zones: { fields, looks: [...positions.keys()].map(lookOf) } };
  };
  return (layer) => {
    const packed = known.get(layer) ?? pack(layer);
    known.set(layer, packed);
    return packed;
  };
}
