/** Series colours are `--series-0` and onwards. One more, grey, follows these for what has no identity. */
export const SERIES_COLORS = 7;
export const NEUTRAL_COLOR = 7;

/** The units that nearly every set shows together, which chance would not keep apart. */
const FIXED = new Map([
  ['GPU', 0],
  ['Front End', 0],
  ['Vector Engine', 2],
  ['EU Array', 2],
  ['Memory', 4],
  ['GTI', 4],
  ['Color Pipe', 6],
  ['3D Pipe', 6],
]);

/** A colour that stays with its name between launches and in exported charts (FNV-1a). */
export function colorOf(name: string): number {
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(name)) hash = Math.imul(hash ^ byte, 0x01000193);
  return FIXED.get(name) ?? (hash >>> 0) % SERIES_COLORS;
}

export function seriesColor(color: number): string {
  return `var(--series-${color})`;
}
