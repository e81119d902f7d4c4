import { openBottomPanel, openInspectorPanel } from './layout.svelte';
import { workbench } from './workbench.svelte';

/** The panels stand around the timeline, so asking for one leaves the summary. */
const showing = (open: (id: string) => void) => (id: string) => {
  open(id);
  if (workbench.tab) workbench.tab.view = 'timeline';
};

export const showBottomPanel = showing(openBottomPanel);
export const showInspectorPanel = showing(openInspectorPanel);
