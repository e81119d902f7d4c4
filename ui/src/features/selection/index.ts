import { tick } from 'svelte';
import { call } from '../../lib/backend';
import { onCapture } from '../../lib/commands';
import type { Feature } from '../../lib/feature';
import { lengthOf, rangeBetween, shifted } from '../../lib/range';
import { layout, type CaptureTab } from '../../lib/state';
import { bringIntoView } from '../timeline/markers';
import CountersPanel from './CountersPanel.svelte';

const MAX_SPANS = 4096;

const hasSelection = (tab: CaptureTab) => tab.selection;
const hasContexts = (tab: CaptureTab) => tab.info.contexts.length > 0;

/** Selects the context span after or before the selection, looking ever further until one is found. */
async function stepSpan(tab: CaptureTab, direction: -1 | 1) {
  const fromNs = tab.selection?.start_ns ?? (direction > 0 ? tab.window.start_ns - 1 : tab.window.end_ns);
  for (let reachNs = 1e6; reachNs < 8 * Math.max(1e6, tab.durationNs); reachNs *= 4) {
    const range = rangeBetween(fromNs, fromNs + direction * reachNs);
    const scope = { capture: tab.id, from_ns: range.start_ns, to_ns: range.end_ns };
    const spans = await call('spans', { scope, limit: MAX_SPANS });
    // The span at the far end may be cut short by the range, unless the capture ends there too.
    const isCut = direction > 0 ? range.end_ns < tab.durationNs : range.start_ns > 0;
    const nearestFirst = direction > 0 ? spans : spans.toReversed();
    const afterNs = tab.selection?.end_ns ?? fromNs;
    const found = (isCut ? nearestFirst.slice(0, -1) : nearestFirst).find(
      (span) => (direction < 0 || span.start_ns >= afterNs) && (tab.context === null || span.context === tab.context),
    );
    if (found) {
      tab.select(found);
      return bringIntoView(tab, found.start_ns);
    }
  }
}

function moveSelection(direction: -1 | 1) {
  return onCapture((tab) => {
    if (!tab.selection) return;
    const moved = shifted(tab.selection, direction * lengthOf(tab.selection));
    if (moved.end_ns <= 0 || moved.start_ns >= tab.durationNs) return;
    tab.select(moved);
    bringIntoView(tab, moved.start_ns);
  }, hasSelection);
}

async function searchCounters() {
  layout.sidebarOpen = true;
  layout.bottomMaximized = false;
  await tick();
  document.getElementById('counter-search')?.focus();
}

export const selection: Feature = {
  bottomPanels: [{ id: 'counters', title: 'Counters', component: CountersPanel }],
  commands: [
    {
      id: 'search-counters',
      title: 'Search counters',
      group: 'Tracks',
      icon: 'search',
      keys: ['/'],
      ...onCapture(searchCounters),
    },
    {
      id: 'select-view',
      title: 'Select what is in view',
      group: 'Select',
      keys: ['V'],
      ...onCapture((tab) => tab.select(tab.window)),
    },
    {
      id: 'zoom-to-selection',
      title: 'Zoom to the selection',
      group: 'Select',
      icon: 'zoom-in',
      keys: ['F'],
      ...onCapture((tab) => tab.selection && tab.zoomTo(tab.selection), hasSelection),
    },
    {
      id: 'clear-selection',
      title: 'Clear the selection',
      group: 'Select',
      icon: 'close',
      keys: ['Escape'],
      ...onCapture((tab) => tab.select(null), hasSelection),
    },
    {
      id: 'next-span',
      title: 'Select the next context span',
      group: 'Select',
      keys: ['.'],
      ...onCapture((tab) => stepSpan(tab, 1), hasContexts),
    },
    {
      id: 'previous-span',
      title: 'Select the previous context span',
      group: 'Select',
      keys: [','],
      ...onCapture((tab) => stepSpan(tab, -1), hasContexts),
    },
    {
      id: 'selection-right',
      title: 'Move the selection right',
      group: 'Select',
      keys: ['Shift+ArrowRight'],
      ...moveSelection(1),
    },
    {
      id: 'selection-left',
      title: 'Move the selection left',
      group: 'Select',
      keys: ['Shift+ArrowLeft'],
      ...moveSelection(-1),
    },
    {
      id: 'all-contexts',
      title: 'Show all contexts',
      group: 'Select',
      icon: 'filter',
      ...onCapture(
        (tab) => (tab.context = null),
        (tab) => tab.context !== null,
      ),
    },
  ],
};
