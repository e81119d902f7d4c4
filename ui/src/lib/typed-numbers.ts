// Numbers and times as people type them.

import { formatTime, trimZeros } from './format';

/** A number, or a sentence that says why the text is none. */
export type Reading = number | string;

const UNIT_NS = new Map(
  Object.entries({ ns: 1, us: 1e3, µs: 1e3, μs: 1e3, ms: 1e6, s: 1e9, sec: 1e9, m: 60e9, min: 60e9, h: 3600e9 }),
);

/** The decimal mark is a point or a comma. */
export function readNumber(typed: string): Reading {
  const text = typed.trim();
  if (/^[1-9]\d{0,2},\d{3}$/.test(text)) return `Write ${text.replace(',', '')} or ${text.replace(',', '.')}.`;
  const isNumber = /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d{1,2})?$/i.test(text);
  return isNumber ? Number(text.replace(',', '.')) : 'Write a number, such as 136.5.';
}

/** Nanoseconds. A bare number is in the unit of the time that is `shown`. */
export function readTime(typed: string, shown: string): Reading {
  const [, figure = '', unit = ''] = /^(.*?)\s*([a-zµμ]*)$/i.exec(typed.trim()) ?? [];
  const [value, unitNs] = [readNumber(figure), UNIT_NS.get(unit.toLowerCase() || (shown.split(' ')[1] ?? ''))];
  if (typeof value === 'string') return value;
  return unitNs && value >= 0 ? Math.round(value * unitNs) : 'Write a time like 250us, 1.5ms or 2s.';
}

/** To the nanosecond, in the unit that suits `scaleNs`. */
export function exactTime(ns: number, scaleNs = ns): string {
  return trimZeros(formatTime(ns, 1, scaleNs));
}

/** One step up or down: 1, or for a small number a tenth. */
export function stepped(value: number, direction: 1 | -1): number {
  return Number((value + direction * (Math.abs(value) < 10 ? 0.1 : 1)).toPrecision(12));
}
