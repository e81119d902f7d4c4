import type { Marker } from '../../lib/backend';
import { clamp } from '../../lib/numbers';
import { lengthOf, shifted } from '../../lib/range';
import { openDialog, type CaptureTab } from '../../lib/state';
import MarkerDialog from './MarkerDialog.svelte';

export function editMarker(tab: CaptureTab, marker: Marker) {
  return openDialog(MarkerDialog, { tab, marker });
}

/** Marks the time under the pointer, or else the start of the selection, or else the middle of the view. */
export function addMarker(tab: CaptureTab) {
  const ns = tab.hoverNs ?? tab.selection?.start_ns ?? tab.window.start_ns + lengthOf(tab.window) / 2;
  return editMarker(tab, { time_ns: Math.round(clamp(ns, 0, tab.durationNs)), text: '' });
}

/** Centres the view on a time that is out of it. */
export function bringIntoView(tab: CaptureTab, ns: number) {
  const { window } = tab;
  if (ns < window.start_ns || ns > window.end_ns)
    tab.window = shifted(window, ns - window.start_ns - lengthOf(window) / 2);
}
