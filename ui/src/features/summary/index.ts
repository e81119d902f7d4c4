import type { Feature } from '../../lib/feature';
import SummaryView from './SummaryView.svelte';

export const summary: Feature = {
  summary: SummaryView,
};
