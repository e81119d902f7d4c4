/** Series colours are `--series-0` and onwards. One more, grey, follows these for what has no identity. */
export const SERIES_COLORS = 7;
export const NEUTRAL_COLOR = 7;

/** A colour that stays with its name between launches (FNV-1a). Counters get theirs from the backend. */
export function colorOf(name: string): number {
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(name)) hash = Math.imul(hash ^ byte, 0x01000193);
  return (hash >>> 0) % SERIES_COLORS;
}

export function seriesColor(color: number): string {
  return `var(--series-${color})`;
}
