import { expect, test } from 'vitest';
import { fromFragment, toFragment } from './fragment';

test('a link of version 1 is read and written', () => {
  const fragment = '#v=1&capture=a+%26+b.oascope&window=5-90&context=idle&counter=TCC_HIT%5B0%5D';
  const window = { start_ns: 5, end_ns: 90 };
  const place = {
    capture: 'a & b.oascope',
    window,
    selection: null,
    context: 'idle',
    zone: null,
    within: null,
    counter: 'TCC_HIT[0]',
  };
  expect(fromFragment(fragment)).toEqual(place);
  expect(toFragment(place)).toBe(fragment);
});

test.each(['9-5', '5-5', '-5-9', '1e3-2e3', ''])('the range "%s" is left out', (range) => {
  expect(fromFragment(`#v=1&capture=a&window=${range}`)?.window).toBeNull();
});

test('a link of a later version is not guessed at', () => {
  expect(fromFragment('#v=2&capture=a')).toBeNull();
});
