import { tick } from 'svelte';
import { copyText } from '../../lib/clipboard';
import { onCapture } from '../../lib/commands';
import type { Feature } from '../../lib/feature';
import { isFiltering } from '../../lib/filter';
import { lengthOf, shifted } from '../../lib/range';
import { layout, type CaptureTab } from '../../lib/state';
import { exactTime } from '../../lib/typed-numbers';
import { bringIntoView } from '../timeline/markers';
import CountersPanel from './CountersPanel.svelte';
import { stepZone, tracksToStep } from './step-zone';

const hasSelection = (tab: CaptureTab) => tab.selection;
const hasZones = (tab: CaptureTab) => tracksToStep(tab).length > 0;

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

async function typeSelection(tab: CaptureTab) {
  if (!tab.selection) tab.select(tab.window);
  layout.inspectorOpen = true;
  await tick();
  document.getElementById('selection-start_ns')?.focus();
}

async function copySelection({ selection }: CaptureTab) {
  if (!selection) return;
  const word = (ns: number) => exactTime(ns, selection.end_ns).replace(' ', '').replace('µ', 'u');
  const options = `--from ${word(selection.start_ns)} --to ${word(selection.end_ns)}`;
  await copyText(options, `Copied ${options}`);
}

export const selection: Feature = {
  bottomPanels: [{ id: 'counters', title: 'Counters', component: CountersPanel, when: (tab) => !tab.isTrace }],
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
      id: 'type-selection',
      title: 'Type the times of a selection',
      group: 'Select',
      keys: ['Shift+V'],
      ...onCapture(typeSelection, (tab) => !tab.info.row_ns),
    },
    {
      id: 'copy-selection',
      title: 'Copy the selection’s times for the command line',
      group: 'Select',
      icon: 'copy',
      ...onCapture(copySelection, (tab) => tab.selection && !tab.info.row_ns),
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
      id: 'next-zone',
      title: 'Select the next zone',
      group: 'Select',
      keys: ['.'],
      ...onCapture((tab) => stepZone(tab, 1), hasZones),
    },
    {
      id: 'previous-zone',
      title: 'Select the previous zone',
      group: 'Select',
      keys: [','],
      ...onCapture((tab) => stepZone(tab, -1), hasZones),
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
      id: 'clear-filter',
      title: 'Clear the filter: show everything',
      group: 'Select',
      icon: 'filter',
      ...onCapture(
        (tab) => (tab.filter = {}),
        (tab) => isFiltering(tab.filter),
      ),
    },
  ],
};
