import { onCapture } from '../../lib/commands';
import type { Feature } from '../../lib/feature';
import CounterPanel from './CounterPanel.svelte';

export const explain: Feature = {
  inspectorPanels: [{ id: 'counter', title: 'Counter', component: CounterPanel, when: (tab) => !tab.isTrace }],
  commands: [
    {
      id: 'explain',
      title: 'Explain the counter in focus',
      group: 'Analyse',
      icon: 'formula',
      keys: ['E'],
      ...onCapture(
        (tab) => tab.focused && tab.explain(tab.focused.symbol),
        (tab) => tab.focused,
      ),
    },
  ],
};
