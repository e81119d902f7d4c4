import { assert, test } from 'vitest';
import { bestShift, pathThrough, shares } from './curves';

test('histograms with different ends come to share their bins', () => {
  assert.deepEqual(shares([{ min: 0, max: 4, counts: [2, 6] }], 0, 8, 8), [0.125, 0.125, 0.375, 0.375, 0, 0, 0, 0]);
  const constant = (value: number) => ({ min: value, max: value, counts: [1, 0] });
  assert.deepEqual(shares([constant(0), constant(8)], 0, 8, 2), [0.5, 0.5]);
  assert.deepEqual(shares([constant(3)], 3, 3, 3), [0, 1, 0]);
});

test('alignment takes the nearest repeat of a frame', () => {
  const frames = (phase: number) => Array.from({ length: 200 }, (_, at) => (at === 50 ? NaN : (at + phase) % 20));
  assert.equal(bestShift(frames(0), frames(3), 60), 3);
  assert.equal(bestShift(frames(0), frames(17), 60), -3);
  assert.equal(bestShift([1, 1, 1], [2, 2, 2], 2), 0);
});

test('a line stops at a gap', () => {
  assert.equal(pathThrough([1, 2, NaN, 4], Number, Number), 'M0.0 1.0L1.0 2.0M3.0 4.0h1');
});
