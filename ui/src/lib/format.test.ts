import { expect, test } from 'vitest';
import cases from '../../../tests/samples/number-formats.json';
import {
  formatDuration,
  formatExact,
  formatInFull,
  formatLevel,
  formatLevelInFull,
  formatRate,
  formatShare,
  formatTime,
  formatValue,
  trimZeros,
} from './format';

type Case = [number, string, string];

test.each(cases.values as Case[])('%s %s reads %s', (value, unit, text) => {
  expect(formatValue(value, unit)).toBe(text);
});

test.each(cases.rates as Case[])('%s %s a second reads %s', (value, unit, text) => {
  expect(formatRate(value, unit)).toBe(text);
});

test('what is unknown reads as a dash', () => {
  expect([formatValue(null, 'bytes'), formatRate(NaN, 'events')]).toEqual(['–', '–']);
});

test('a rate has its noun', () => {
  expect(['bytes', 'events'].map((unit) => formatLevel(2.5e6, { unit, is_count: true }))).toEqual([
    '2.500 MB/s',
    '2.500 M events/s',
  ]);
});

test('a figure in full has every digit and its unit', () => {
  expect([
    formatInFull(2_290_123_456, 'hz'),
    formatInFull(41.523456789012, 'percent'),
    formatInFull(0.1, 'number'),
    formatInFull(null, 'bytes'),
    formatLevelInFull(1_204_000.5, { unit: 'pixels', is_count: true }),
  ]).toEqual(['2,290,123,456 Hz', '41.523456789012 %', '0.1', 'Unknown', '1,204,000.5 pixels/s']);
});

test('a time has the digits that its resolution needs', () => {
  expect([formatTime(2.5e9, 5e8), formatTime(2_500_002_000, 2000), formatTime(0, 2e6, 8e6)]).toEqual([
    '2.5 s',
    '2.500002 s',
    '0 ms',
  ]);
  expect(formatDuration(179.7e9)).toBe('3 min 0 s');
});

test('an exact value keeps every digit of a count', () => {
  expect([formatExact(123_456_789_012), formatExact(2n ** 64n), formatExact(41.523456789)]).toEqual([
    '123,456,789,012',
    '18,446,744,073,709,551,616',
    '41.52346',
  ]);
});

test('only zeros after the point are trimmed', () => {
  expect(['100.0 %', '1.500 GHz', '200 M/s'].map(trimZeros)).toEqual(['100 %', '1.5 GHz', '200 M/s']);
});

test('a small share is not called nothing', () => {
  expect([0, 0.001, 0.5].map(formatShare)).toEqual(['0 %', '<1 %', '50 %']);
});
