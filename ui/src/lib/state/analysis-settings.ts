import type { AnalysisSettings, Thresholds } from '../backend';
import { parameterFault } from '../parameters';
import type { CaptureTab } from './capture-tab.svelte';
import { shared } from './settings.svelte';

/** Parameters are kept for each model of GPU, since one's peak bandwidth says nothing of another's. */
export const chosen = shared('bottlenecks', {
  thresholds: '' as Thresholds | '',
  byDevice: {} as Record<string, Record<string, number>>,
});

const deviceKey = (tab: CaptureTab) => tab.gpuKey;

export function settingsFor(tab: CaptureTab): AnalysisSettings {
  // One stored value that the analysis refuses must not take all findings away.
  const fitting = Object.entries(chosen.byDevice[deviceKey(tab)] ?? {}).filter((entry) => !parameterFault(...entry));
  return { thresholds: chosen.thresholds || null, parameters: Object.fromEntries(fitting) };
}

/** With no value, the parameter goes back to its default. */
export function setParameter(tab: CaptureTab, name: string, value?: number) {
  const others = Object.entries(chosen.byDevice[deviceKey(tab)] ?? {}).filter(([other]) => other !== name);
  chosen.byDevice[deviceKey(tab)] = Object.fromEntries(value === undefined ? others : [...others, [name, value]]);
}

export function resetSettings(tab: CaptureTab) {
  chosen.thresholds = '';
  chosen.byDevice[deviceKey(tab)] = {};
}
