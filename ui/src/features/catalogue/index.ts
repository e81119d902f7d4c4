import type { Feature } from '../../lib/feature';
import { openDialog } from '../../lib/state';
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
  ],
};
