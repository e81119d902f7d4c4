import { NEUTRAL_COLOR } from './palette';
import { theme } from './state/layout.svelte';

const ROLES = ['surface', 'panel', 'grid', 'border', 'text', 'muted', 'faint', 'accent', 'warning'] as const;

/** Each colour is `#rrggbb`. */
export type CanvasColors = Record<(typeof ROLES)[number], string> & { series: (color: number) => string };

const known = new Map<string, CanvasColors>();

function readTokens(): CanvasColors {
  const style = getComputedStyle(document.documentElement);
  // The minifier writes #ffffff as #fff.
  const token = (name: string) =>
    style
      .getPropertyValue(`--${name}`)
      .trim()
      .replace(/^#(.)(.)(.)$/, '#$1$1$2$2$3$3');
  const series = Array.from({ length: NEUTRAL_COLOR + 1 }, (_, index) => token(`series-${index}`));
  const roles = Object.fromEntries(ROLES.map((role) => [role, token(role)]));
  return { ...roles, series: (color) => series[color] ?? token('muted') } as CanvasColors;
}

/** The theme's tokens, for drawing. An effect that calls this runs again when the theme changes. */
export function canvasColors(): CanvasColors {
  const colors = known.get(theme()) ?? readTokens();
  known.set(theme(), colors);
  return colors;
}
