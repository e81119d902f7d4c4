import type { Feature } from '../../lib/feature';
import DiagramPanel from './DiagramPanel.svelte';
import { measuresAnything } from './model';

export const diagram: Feature = {
  bottomPanels: [
    {
      id: 'diagram',
      title: 'GPU diagram',
      component: DiagramPanel,
      when: (tab) => measuresAnything(tab.info.presentation),
    },
  ],
};
