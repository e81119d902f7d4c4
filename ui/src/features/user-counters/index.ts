import type { Feature } from '../../lib/feature';
import { openDialog, workbench } from '../../lib/state';
import CounterEditor from './CounterEditor.svelte';

export const userCounters: Feature = {
  commands: [
    {
      id: 'user-counters',
      title: 'Define your own counters…',
      group: 'Analyse',
      icon: 'formula',
      keys: ['U'],
      run: () => openDialog(CounterEditor, { tab: workbench.lastTab }),
    },
  ],
};
