import { onCapture } from '../../lib/commands';
import type { Feature } from '../../lib/feature';
import { openDialog, workbench } from '../../lib/state';
import { sides } from '../compare/sides.svelte';
import { copyChart } from './actions';
import { captureSubject, styleFor } from './choices';
import ExportDialog from './ExportDialog.svelte';

export const exporting: Feature = {
  commands: [
    {
      id: 'export',
      title: 'Export…',
      group: 'File',
      icon: 'export',
      keys: ['Ctrl+E'],
      toolbar: 'Export',
      enabled: () => Boolean(workbench.tab) || sides.compared.length > 1,
      run: () => openDialog(ExportDialog, { tab: workbench.tab ?? null }),
    },
    {
      id: 'copy-chart',
      title: 'Copy the timeline as a picture',
      group: 'File',
      icon: 'copy',
      ...onCapture((tab) =>
        copyChart({
          subject: captureSubject(tab, tab.selection ?? tab.window, 'chart', { chart: 'timeline' }),
          format: 'png',
          style: styleFor('', 'chart'),
        }),
      ),
    },
  ],
};
