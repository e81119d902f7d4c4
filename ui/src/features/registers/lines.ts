import {
  call,
  type RegisterChange,
  type RegisterList,
  type RegisterSource,
  type RegisterWrite,
} from '../../lib/backend';

export interface Placed extends RegisterWrite {
  /** Its place in the programming order, from 1. */
  number: number;
}

/** A row of the inspector: one write, or in a comparison one from either side or both. */
export interface Line {
  index: number;
  change: RegisterChange;
  left?: Placed;
  right?: Placed;
}

export interface Listing {
  left: RegisterList;
  right?: RegisterList;
  lines: Line[];
}

export const hex = (value: number, digits = 8) => `0x${value.toString(16).toUpperCase().padStart(digits, '0')}`;

function placed({ writes }: RegisterList, position: number | null): Placed | undefined {
  const write = position === null ? undefined : writes[position];
  return write && { ...write, number: (position ?? 0) + 1 };
}

export async function loadListing(source: RegisterSource, other: RegisterSource | null): Promise<Listing> {
  if (!other) {
    const left = await call('registers', source);
    return { left, lines: left.writes.map((_, index) => ({ index, change: 'same', left: placed(left, index) })) };
  }
  const { left, right, pairs } = await call('diff_registers', { left: source, right: other });
  const lines = pairs.map((pair, index) => ({
    index,
    change: pair.change,
    left: placed(left, pair.left),
    right: placed(right, pair.right),
  }));
  return { left, right, lines };
}

/** What tells the two sides of a comparison apart. */
export function titlesOf({ left, right }: Listing): [string, string] | null {
  if (!right) return null;
  return left.set === right.set ? [left.platform, right.platform] : [left.set, right.set];
}

/** Whether each word is in a name, address or value. `0x9888` finds `0x00009888`. */
export function matches({ left, right }: Line, search: string): boolean {
  const textOf = ({ type, name, address, value, fields }: Placed) =>
    [
      type,
      name ?? 'undocumented',
      hex(address),
      hex(address, 1),
      hex(value),
      hex(value, 1),
      ...fields.map((field) => field.name),
    ].join(' ');
  const text = [left, right].map((write) => (write ? textOf(write).toLowerCase() : '')).join(' ');
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}
