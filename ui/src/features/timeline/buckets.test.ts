import { expect, test } from 'vitest';
import { rangeBetween, shifted } from '../../lib/range';
import { boundsFor, emptySeries, endOf, resample, type Layer } from './buckets';

function flatLayer(value: number, startNs: number, bucketNs: number, buckets: number): Layer {
  const column = () => new Float32Array(buckets).fill(value);
  return { value: column(), min: column(), max: column(), startNs, bucketNs, endNs: startNs + bucketNs * buckets };
}

function columnsOf(layers: Layer[], fromNs: number, toNs: number, count: number) {
  const columns = emptySeries(count);
  resample(layers, rangeBetween(fromNs, toNs), columns);
  return columns;
}

test('a spike in any bucket shows, whatever the width', () => {
  for (const width of [1, 7, 71, 99, 100, 101, 141, 300]) {
    for (let spike = 0; spike < 100; spike++) {
      const layer = flatLayer(1, 0, 16, 100);
      layer.max[spike] = 9;
      const { max } = columnsOf([layer], 3, 1595, width);
      const centre = ((16 * spike + 8 - 3) / 1592) * width;
      expect(Math.abs(max.indexOf(9) - centre), `bucket ${spike} across ${width} columns`).toBeLessThanOrEqual(
        1.5 + width / 200,
      );
      expect(max).toContain(9);
    }
  }
});

test('the coarse layer fills in where the fine one ends', () => {
  const { value } = columnsOf([flatLayer(2, 20, 1, 20), flatLayer(1, 0, 10, 5)], 0, 60, 6);
  expect([...value]).toEqual([1, 1, 2, 2, 1, NaN]);
});

test('a gap in the fine layer is not filled from the coarse one', () => {
  expect([...columnsOf([flatLayer(NaN, 0, 1, 10), flatLayer(1, 0, 10, 1)], 0, 10, 2).value]).toEqual([NaN, NaN]);
});

test('bounds reach a screen past each side, and last through a short pan', () => {
  const view = rangeBetween(5e6, 6e6);
  const bounds = boundsFor(view, 1000, 1e9);
  expect(bounds.bucketNs).toBe(1024);
  expect(bounds.startNs).toBeLessThanOrEqual(4e6);
  expect(endOf(bounds)).toBeGreaterThanOrEqual(7e6);
  expect(boundsFor(shifted(view, 4e5), 1000, 1e9, bounds)).toBe(bounds);
  expect(boundsFor(shifted(view, 9e5), 1000, 1e9, bounds).startNs).toBeGreaterThan(bounds.startNs);
});

test('with a unit, a bucket is a whole number of it', () => {
  const frameNs = 6_944_444;
  expect(boundsFor(rangeBetween(0, 1e9), 1000, 1e12, undefined, frameNs).bucketNs).toBe(frameNs);
  expect(boundsFor(rangeBetween(0, 1e11), 1000, 1e12, undefined, frameNs).bucketNs).toBe(16 * frameNs);
});

test('the widest screen stays within the limit of a request', () => {
  for (let length = 1e6; length < 2e6; length += 1e4) {
    expect(boundsFor(rangeBetween(1e8, 1e8 + length), 8000, 1e9).buckets).toBeLessThanOrEqual(16384);
  }
});
