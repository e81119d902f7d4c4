import { onCapture } from '../../lib/commands';
import type { Feature } from '../../lib/feature';
import { compareWithBaseline, PAGE, showComparison, useAsBaseline } from './actions';
import ComparePage from './ComparePage.svelte';
import { sides } from './sides.svelte';

export const compare: Feature = {
  commands: [
    {
      id: 'compare',
      title: 'Compare captures',
      group: 'Analyse',
      icon: 'compare',
      keys: ['C'],
      toolbar: 'Compare',
      run: showComparison,
    },
    {
      id: 'use-as-baseline',
      title: 'Use the selection as the baseline',
      group: 'Analyse',
      icon: 'pin',
      keys: ['Shift+B'],
      ...onCapture(useAsBaseline),
    },
    {
      id: 'compare-selection',
      title: 'Compare the selection with the baseline',
      group: 'Analyse',
      icon: 'compare',
      keys: ['Shift+C'],
      ...onCapture(compareWithBaseline, () => sides.all.length > 0),
    },
  ],
  pages: [{ id: PAGE, title: 'Compare', icon: 'compare', component: ComparePage }],
};
