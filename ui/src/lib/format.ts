// Numbers as people read them. The locale is fixed: WebKit's `Intl` throws under LANG=C.
// The command line writes values alike: tests/samples/number-formats.json holds the cases that both must meet.

import { clamp } from './numbers';

export const UNKNOWN = '–';

const PREFIXES = ['n', 'µ', 'm', '', 'k', 'M', 'G', 'T', 'P', 'E'];

/** Units that have a symbol, and how many of it one of the unit is. Any other unit is a word. */
const BASES = new Map(
  Object.entries<[number, string]>({
    ns: [1e-9, 's'],
    us: [1e-6, 's'],
    ms: [1e-3, 's'],
    s: [1, 's'],
    hz: [1, 'Hz'],
    mhz: [1e6, 'Hz'],
    ghz: [1e9, 'Hz'],
    bytes: [1, 'B'],
    kib: [1024, 'B'],
    gbps: [1e9, 'B/s'],
    J: [1, 'J'],
    W: [1, 'W'],
    percent: [1, '%'],
    '': [1, ''],
    number: [1, ''],
    ratio: [1, ''],
    utilization: [1, ''],
  }),
);
const SYMBOLS = new Map(
  Object.entries({
    percent: '%',
    hz: 'Hz',
    mhz: 'MHz',
    ghz: 'GHz',
    kib: 'KiB',
    gbps: 'GB/s',
    us: 'µs',
    number: '',
  }),
);

/** Sends what rounds to a power of ten on to that power. */
const NUDGE = 1.00005;

function fixed(value: number, decimals: number): string {
  const shift = 10 ** decimals;
  return ((Math.sign(value) * Math.round(Math.abs(value) * shift)) / shift).toFixed(decimals);
}

function significant(value: number, digits: number): string {
  const magnitude = Math.floor(Math.log10(Math.abs(value) * NUDGE));
  if (magnitude < -4 || magnitude >= 9) return value.toExponential(digits - 1).replace('+', '');
  return fixed(value, Math.max(0, digits - 1 - magnitude));
}

function withPrefix(amount: number, unit: string, suffix: string): string {
  const [factor, symbol] = BASES.get(unit) ?? [1, unitName(unit)];
  const value = amount * factor;
  if (symbol === '%') return `${value !== 0 && Math.abs(value) < 0.05 ? significant(value, 2) : fixed(value, 1)} %`;
  const [lowest, highest] = symbol === 's' ? [-3, 0] : [0, 6];
  const thousands = value === 0 ? 0 : clamp(Math.floor(Math.log10(Math.abs(value) * NUDGE) / 3), lowest, highest);
  const scaled = value / 1000 ** thousands;
  const isUnscaledWhole = value === 0 || (thousands === lowest && Math.abs(scaled - Math.round(scaled)) < 1e-9);
  const prefix = PREFIXES[thousands + 3];
  const gap = prefix && !BASES.has(unit) ? ' ' : '';
  return `${isUnscaledWhole ? scaled.toFixed(0) : significant(scaled, 4)} ${prefix}${gap}${symbol}${suffix}`.trimEnd();
}

function timeUnit(ns: number): readonly [string, number] {
  const size = Math.abs(ns);
  return size >= 999.95e6 ? ['s', 1e9] : size >= 999.95e3 ? ['ms', 1e6] : size >= 999.95 ? ['µs', 1e3] : ['ns', 1];
}

/** A point in time, with the digits that tell apart two points `resolutionNs` apart, in the unit that suits `scaleNs`. */
export function formatTime(ns: number, resolutionNs: number, scaleNs = ns): string {
  const [symbol, size] = timeUnit(Math.max(Math.abs(scaleNs), resolutionNs));
  const decimals = Math.max(0, Math.ceil(Math.log10(size / Math.max(1, resolutionNs)) - 1e-9));
  return `${(ns / size).toFixed(decimals)} ${symbol}`;
}

/** Four significant digits and an SI prefix: `61.25 GB`, `41.5 %`, `3.402 M pixels`. */
export function formatValue(value: number | null | undefined, unit: string): string {
  if (value == null || Number.isNaN(value)) return UNKNOWN;
  const [factor, symbol] = BASES.get(unit) ?? [1, unit];
  if (symbol !== 's' || value * factor < 120) return withPrefix(value, unit, '');
  const seconds = Math.round(value * factor);
  return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

export function formatDuration(ns: number): string {
  return formatValue(ns, 'ns');
}

/** `61.25 GB/s`, `3.402 M pixels/s`. */
export function formatRate(perSecond: number | null | undefined, unit: string): string {
  return perSecond == null || Number.isNaN(perSecond) ? UNKNOWN : withPrefix(perSecond, unit, '/s');
}

/** For a narrow place near which the unit is named, only a symbol is kept: `3.402 M` for pixels. */
export function briefUnit(unit: string): string {
  return BASES.has(unit) ? unit : '';
}

export function formatBrief(value: number | null | undefined, unit: string): string {
  return formatValue(value, briefUnit(unit));
}

interface Measured {
  unit: string;
  is_count: boolean;
}

/** A value as tracks and histograms have it: a count as a rate, anything else as it is. */
export function formatLevel(value: number | null | undefined, { unit, is_count }: Measured): string {
  return is_count ? formatRate(value, unit) : formatValue(value, unit);
}

const exact = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 7 });
const unrounded = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 17 });
const whole = new Intl.NumberFormat('en-US', { maximumFractionDigits: 0 });

/** Every digit of a whole number, and seven of any other. */
export function formatExact(value: number | bigint | null | undefined): string {
  if (value == null) return UNKNOWN;
  const isWhole = typeof value === 'bigint' || Number.isInteger(value) || Math.abs(value) >= 1e6;
  return (isWhole ? whole : exact).format(value);
}

/** What a rounded figure shows on hover: every digit, and the unit with no prefix. */
export function formatInFull(value: number | null | undefined, unit: string, suffix = ''): string {
  if (value == null || Number.isNaN(value)) return 'Unknown';
  return `${unrounded.format(value)} ${unitName(unit)}${suffix}`.trimEnd();
}

export function formatLevelInFull(value: number | null | undefined, { unit, is_count }: Measured): string {
  return formatInFull(value, unit, is_count ? '/s' : '');
}

/** What to write after an unscaled value. */
export function unitName(unit: string): string {
  return SYMBOLS.get(unit) ?? unit.replaceAll('_', ' ');
}

/** The end of an axis, which is a round figure and needs no zeros after it. */
export function trimZeros(text: string): string {
  return text.replace(/(\.\d*?)0+(?= |$)/, '$1').replace(/\.(?= |$)/, '');
}

export function formatCount(count: number, noun: string): string {
  return `${whole.format(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** A fraction of 1 as a whole percentage. */
export function formatShare(share: number): string {
  return share > 0 && share < 0.005 ? '<1 %' : `${Math.round(100 * share)} %`;
}
