import type { CounterChange } from '../../lib/backend';
import { formatRate, formatValue } from '../../lib/format';

export function formatCompared(value: number, { basis, unit }: CounterChange): string {
  if (basis === 'per-second') return formatRate(value, unit);
  const isDivided = basis !== 'per-run' && basis !== 'as-is';
  return formatValue(value, unit) + (isDivided ? basis.replace('per-', '/') : '');
}

/** The backend writes for terminals too, so its negative figures have hyphens. */
export const withMinus = (text: string) => text.replace(/-(?=\d)/g, '−');

export function signed(percent: number): string {
  const size = Math.abs(percent);
  if (size < 0.0005) return '0';
  return (percent > 0 ? '+' : '−') + size.toFixed(size >= 99.95 ? 0 : size >= 1 ? 1 : size >= 0.01 ? 2 : 3);
}

export function changeText({ change_percent: percent }: CounterChange): string {
  return percent === null ? 'from zero' : `${signed(percent)} %`;
}

export function verdictText(change: CounterChange): string {
  const { verdict, stands_out, interval_percent: interval, reason } = change;
  if (change.baseline === change.candidate) return 'Unchanged';
  const word = { higher: 'Higher', lower: 'Lower', unclear: 'No clear change' }[verdict];
  const doubt = verdict !== 'unclear' && !stands_out ? ', but with so many counters this may be chance' : '';
  return `${word}${doubt}: ${interval ? `${signed(interval[0])} to ${signed(interval[1])} % (95 % interval)` : reason}`;
}

export function toneOf({ verdict, stands_out }: CounterChange): string {
  return stands_out ? `var(--${verdict})` : 'var(--muted)';
}
