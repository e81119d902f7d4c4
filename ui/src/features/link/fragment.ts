import type { TimeRange } from '../../lib/backend';

const VERSION = '1';

/** The part of a view that a link carries. Tracks and markers stay with the capture. */
export interface Place {
  capture: string;
  window: TimeRange | null;
  selection: TimeRange | null;
  context: string | null;
  /** The whole name of the zones that the view is filtered to. */
  zone: string | null;
  /** A part of their name. */
  within: string | null;
  counter: string | null;
}

const rangeText = (range: TimeRange | null) => range && `${Math.round(range.start_ns)}-${Math.round(range.end_ns)}`;

function rangeOf(text: string | null): TimeRange | null {
  const [, start_ns = NaN, end_ns = NaN] = text?.match(/^(\d{1,18})-(\d{1,18})$/)?.map(Number) ?? [];
  return start_ns < end_ns ? { start_ns, end_ns } : null;
}

export function toFragment(place: Place): string {
  const fields = { v: VERSION, ...place, window: rangeText(place.window), selection: rangeText(place.selection) };
  const given = Object.entries(fields).filter((field): field is [string, string] => field[1] !== null);
  return `#${new URLSearchParams(given)}`;
}

export function fromFragment(fragment: string): Place | null {
  const fields = new URLSearchParams(fragment.slice(1));
  const capture = fields.get('capture');
  if (fields.get('v') !== VERSION || capture === null) return null;
  return {
    capture,
    window: rangeOf(fields.get('window')),
    selection: rangeOf(fields.get('selection')),
    context: fields.get('context'),
    zone: fields.get('zone'),
    within: fields.get('within'),
    counter: fields.get('counter'),
  };
}
