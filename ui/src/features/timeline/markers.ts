import type { Marker, NamedZone } from '../../lib/backend';
import { clamp } from '../../lib/numbers';
import { lengthOf, shifted } from '../../lib/range';
import { openDialog, type CaptureTab } from '../../lib/state';
import MarkerDialog from './MarkerDialog.svelte';

/** The zones of the recording's markers and the user's own markers, in order of time. */
export function markersAmong(recorded: readonly NamedZone[], own: readonly Marker[]): Marker[] {
  const markers = recorded.map(({ start_ns, count, name: { name } }) => ({
    time_ns: start_ns,
    text: count > 1 ? `${name} and ${count - 1} more` : name,
  }));
  return [...markers, ...own].sort((a, b) => a.time_ns - b.time_ns);
}

export function editMarker(tab: CaptureTab, marker: Marker) {
  return openDialog(MarkerDialog, { tab, marker, recorded: !tab.hasMarker(marker) });
}

/** Marks the time under the pointer, or else the start of the selection, or else the middle of the view. */
export function addMarker(tab: CaptureTab) {
  const ns = tab.hoverNs ?? tab.selection?.start_ns ?? tab.window.start_ns + lengthOf(tab.window) / 2;
  const marker = { time_ns: Math.round(clamp(ns, 0, tab.durationNs)), text: '' };
  return openDialog(MarkerDialog, { tab, marker, recorded: false });
}

/** Centres the view on a time that is out of it. */
export function bringIntoView(tab: CaptureTab, ns: number) {
  const { window } = tab;
  if (ns < window.start_ns || ns > window.end_ns)
    tab.window = shifted(window, ns - window.start_ns - lengthOf(window) / 2);
}
