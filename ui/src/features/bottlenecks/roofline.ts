import type { RooflinePoint } from '../../lib/backend';
import { formatValue } from '../../lib/format';

/** A point with what the timeline calls it. */
export interface NamedPoint extends RooflinePoint {
  key: string;
  name: string;
  color: string;
}

export const formatFlops = (gflops: number) => formatValue(gflops, 'gbps').replace('B/s', 'FLOP/s');
