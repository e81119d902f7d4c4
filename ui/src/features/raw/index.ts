import type { Feature } from '../../lib/feature';
import RawReportsPanel from './RawReportsPanel.svelte';

export const raw: Feature = {
  bottomPanels: [
    { id: 'raw', title: 'Raw reports', component: RawReportsPanel, when: (tab) => tab.info.has_raw_reports },
  ],
};
