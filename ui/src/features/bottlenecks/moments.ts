import type { Finding, TimeRange } from '../../lib/backend';
import { lengthOf, rangeBetween, scaled } from '../../lib/range';
import { showInspectorPanel, type CaptureTab } from '../../lib/state';
import { goToHitch } from '../frames/hitches.svelte';

/** How many times its own length is shown around an example. */
const SURROUNDINGS = 40;

/** Goes to where a finding's evidence is from: one moment, or else all that was judged. */
export function showEvidence(tab: CaptureTab, { part }: Finding) {
  showInspectorPanel('findings');
  if (!part) return;
  const range = rangeBetween(part.from_ns, part.to_ns);
  tab.select(range);
  tab.window = scaled(range, Math.min(SURROUNDINGS, Math.max(1, lengthOf(tab.window) / lengthOf(range))));
}

export function showHitch(tab: CaptureTab, hitch: TimeRange) {
  goToHitch(tab, hitch);
  showInspectorPanel('findings');
}

export function showCounters(tab: CaptureTab, symbols: string[]) {
  for (const symbol of symbols) tab.tracks.show(symbol);
  if (symbols[0]) tab.explain(symbols[0]);
}
