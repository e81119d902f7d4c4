import type { Feature } from '../../lib/feature';
import CapturePanel from './CapturePanel.svelte';

export const capture: Feature = {
  bottomPanels: [
    { id: 'capture', title: 'Capture', component: CapturePanel, count: (tab) => tab.info.warnings.length },
  ],
};
