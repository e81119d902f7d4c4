import type { Feature } from '../../lib/feature';
import { openDialog, workbench } from '../../lib/state';
import { offerInstall } from './install';
import SetPicker from './SetPicker.svelte';

export const catalogue: Feature = {
  commands: [
    {
      id: 'catalogue',
      title: 'Browse metric sets and counters…',
      group: 'Record',
      icon: 'book',
      keys: ['Ctrl+M'],
      run: () => openDialog(SetPicker, {}),
    },
    { id: 'install-metrics', title: 'Install metric sets for more GPUs…', group: 'Record', run: () => offerInstall() },
  ],
  start() {
    workbench.offerMetrics = offerInstall;
  },
};
