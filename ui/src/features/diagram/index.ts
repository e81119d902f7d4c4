import type { Feature } from '../../lib/feature';
import DiagramPanel from './DiagramPanel.svelte';

export const diagram: Feature = {
  bottomPanels: [{ id: 'diagram', title: 'GPU diagram', component: DiagramPanel }],
};
