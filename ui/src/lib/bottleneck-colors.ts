import { colorOf, NEUTRAL_COLOR } from './palette';

/** A unit's bottleneck has the colour of that unit's tracks. */
const COLORS = new Map([
  ['gpu-idle', NEUTRAL_COLOR],
  ['vertex', 0],
  ['transfers', 1],
  ['low-occupancy', 1],
  ['shader', 2],
  ['sampler', 3],
  ['slm-conflicts', 3],
  ['latency', 3],
  ['stall-reason', 3],
  ['memory', 4],
  ['l3-cache', 4],
  ['load-store', 3],
  ['async-overlap', 5],
  ['matrix', 5],
  ['throttled', 1],
  ['pixel-backend', 6],
]);

export const bottleneckColor = (bottleneck: string) => COLORS.get(bottleneck) ?? colorOf(bottleneck);
