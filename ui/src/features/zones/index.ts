import type { Feature } from '../../lib/feature';
import { groupingsOf } from './groupings';
import ZonesPanel from './ZonesPanel.svelte';

export const zones: Feature = {
  // Stored layouts know the panel by this id.
  bottomPanels: [{ id: 'contexts', title: 'Zones', component: ZonesPanel, when: (tab) => groupingsOf(tab).length > 0 }],
};
