import type { Feature } from '../../lib/feature';
import { missingFile, type Lack } from '../../lib/problem';
import { openDialog, recorder, workbench } from '../../lib/state';
import { offerInstall } from './install';
import SetPicker from './SetPicker.svelte';

function lackOfDevice(): Lack | undefined {
  const lacks = recorder.device?.checks.map(({ detail, cure }) => ({ cause: detail, cure }));
  return lacks?.find(missingFile);
}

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
    {
      id: 'install-metrics',
      title: 'Install metric sets for more GPUs…',
      group: 'Record',
      run: () => offerInstall(lackOfDevice()),
    },
  ],
  start() {
    workbench.offerMetrics = offerInstall;
  },
};
