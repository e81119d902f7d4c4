import { expect, test } from 'vitest';
import { exactTime, readNumber, readTime, stepped } from './typed-numbers';

test('a comma is a decimal mark, unless it could part thousands', () => {
  expect(['136,5', ' 136.5 ', '0,125', '1e3'].map(readNumber)).toEqual([136.5, 136.5, 0.125, 1000]);
  expect(readNumber('1,024')).toBe('Write 1024 or 1.024.');
  for (const text of ['', '1.2.3', '0x10', 'Infinity']) expect(readNumber(text)).toBeTypeOf('string');
});

test('a time comes back to the nanosecond from how it is shown', () => {
  for (const ns of [0, 1, 999, 853_333, 100_000_000, 1_234_567_891, 86_399_999_999_999]) {
    expect(readTime(exactTime(ns), '')).toBe(ns);
  }
  expect([readTime('1,5', '3 ms'), readTime('250US', '3 ms')]).toEqual([1_500_000, 250_000]);
  expect(readTime('3 days', '3 ms')).toBeTypeOf('string');
});

test('a step keeps the other digits', () => {
  expect([stepped(153.6, 1), stepped(0.2, 1), stepped(50, -1)]).toEqual([154.6, 0.3, 49]);
});
