import type { Feature } from '../../lib/feature';
import { workbench } from '../../lib/state';
import RegistersPage from './RegistersPage.svelte';
import RegistersPanel from './RegistersPanel.svelte';

export const registers: Feature = {
  commands: [
    {
      id: 'registers',
      title: 'Inspect and compare registers',
      group: 'Analyse',
      icon: 'chip',
      run: () => workbench.openPage('registers'),
    },
  ],
  pages: [{ id: 'registers', title: 'Registers', icon: 'chip', component: RegistersPage }],
  bottomPanels: [
    { id: 'registers', title: 'Registers', component: RegistersPanel, when: (tab) => tab.info.has_raw_reports },
  ],
};
