import { expect, test } from 'vitest';
import type { NamedZone } from '../../lib/backend';
import { stretchesOf, zoneAt, zonesOf } from './stretches';

const zone = (start_ns: number, end_ns: number, row = 0, count = 1) => ({ start_ns, end_ns, row, count }) as NamedZone;

const fine = {
  startNs: 20,
  bucketNs: 1,
  endNs: 40,
  zones: [zone(10, 25), zone(30, 31), zone(32, 33), zone(22, 24, 1)],
};
const coarse = { startNs: 0, bucketNs: 8, endNs: 64, zones: [zone(10, 25), zone(30, 33, 0, 2), zone(64, 64)] };
const stretches = stretchesOf([fine, coarse]);

test('the coarse layer fills in around the fine one, and no zone comes twice', () => {
  expect(stretches.map(({ start_ns, end_ns }) => `${start_ns}-${end_ns}`)).toEqual(['0-20', '20-40', '40-64']);
  expect(zonesOf(stretches).map(({ start_ns }) => start_ns)).toEqual([10, 30, 32, 22, 64]);
});

test('the pointer finds a whole zone in its own row, or a narrow one close by', () => {
  expect(zoneAt(stretches, 0, 23, 2)).toEqual(zone(10, 25));
  expect(zoneAt(stretches, 1, 23, 2)).toEqual(zone(22, 24, 1));
  expect(zoneAt(stretches, 0, 34, 2)).toEqual(zone(32, 33));
  expect(zoneAt(stretches, 0, 36, 2)).toBeUndefined();
});
