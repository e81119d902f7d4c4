import type { Feature } from '../../lib/feature';
import ContextsPanel from './ContextsPanel.svelte';

export const contexts: Feature = {
  bottomPanels: [
    { id: 'contexts', title: 'Contexts', component: ContextsPanel, when: (tab) => tab.info.contexts.length > 0 },
  ],
};
