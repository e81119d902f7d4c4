import { call, chooseFiles } from '../../lib/backend';
import { onCapture } from '../../lib/commands';
import type { Feature } from '../../lib/feature';
import { runTask, showBottomPanel, workbench, type CaptureTab } from '../../lib/state';
import { toast } from '../../lib/widgets';
import TracePanel from './TracePanel.svelte';

async function addTraces(tab: CaptureTab) {
  const files = (await chooseFiles()).map(({ id }) => id);
  if (files.length === 0) return;
  await tab.syncView();
  const info = await runTask('Adding zones', (options) => call('add_traces', { capture: tab.id, files }, options));
  if (!info) return;
  workbench.activate(workbench.adopt(info));
  showBottomPanel('contexts');
  toast(`${info.name} has the counters and the trace’s zones. Save it to keep it.`);
}

export const traces: Feature = {
  inspectorPanels: [{ id: 'trace', title: 'Trace', component: TracePanel, when: (tab) => tab.isTrace }],
  commands: [
    {
      id: 'add-trace',
      title: 'Add zones from a trace…',
      group: 'File',
      icon: 'add',
      ...onCapture(addTraces, ({ info }) => info.has_raw_reports && !info.live),
    },
  ],
};
