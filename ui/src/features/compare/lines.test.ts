import { expect, test } from 'vitest';
import type { CounterChange } from '../../lib/backend';
import { linesOf } from './lines';

function change(symbol: string, baseline: number, candidate: number, stands_out = true) {
  const change_percent = baseline === 0 ? null : 100 * (candidate / baseline - 1);
  return { symbol, baseline, candidate, change_percent, stands_out } as CounterChange;
}

const order = (...candidates: CounterChange[][]) => linesOf(candidates).map(({ counter }) => counter.symbol);

test('one candidate keeps the order of the backend', () => {
  const byEffect = [
    change('L3_MISS', 1, 4),
    change('XVE_STALL', 20, 60),
    change('GPU_BUSY', 99, 100),
    change('NEW', 0, 9),
    change('NOISE', 1, 2, false),
  ];
  expect(order(byEffect)).toEqual(['L3_MISS', 'XVE_STALL', 'GPU_BUSY', 'NEW', 'NOISE']);
});

test('a counter has one line, placed by the candidate in which it matters most', () => {
  const [b, c] = [[change('X', 1, 1, false), change('Y', 1, 1, false)], [change('Y', 1, 2)]];
  expect(order(b, c)).toEqual(['Y', 'X']);
});
