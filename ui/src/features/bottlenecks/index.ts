import { onCapture } from '../../lib/commands';
import type { Feature } from '../../lib/feature';
import { openDialog, recorder, showBottomPanel, showInspectorPanel } from '../../lib/state';
import { canRecord, diagnose } from './diagnose';
import FindingsPanel from './FindingsPanel.svelte';
import GpuDialog from './GpuDialog.svelte';
import RooflinePanel from './RooflinePanel.svelte';
import ThresholdsDialog from './ThresholdsDialog.svelte';

export const bottlenecks: Feature = {
  inspectorPanels: [{ id: 'findings', title: 'Findings', component: FindingsPanel, when: (tab) => !tab.isTrace }],
  bottomPanels: [
    {
      id: 'roofline',
      title: 'Roofline',
      component: RooflinePanel,
      when: ({ info }) => info.has_raw_reports || info.platform === 'table',
    },
  ],
  commands: [
    {
      id: 'diagnose',
      title: 'Diagnose: record what the bottleneck rules need',
      group: 'Record',
      icon: 'peak',
      toolbar: 'Diagnose',
      enabled: () => !!recorder.device && canRecord(),
      run: () => diagnose(recorder.choice.device),
    },
    {
      id: 'findings',
      title: 'Show what limits the GPU',
      group: 'Analyse',
      icon: 'peak',
      ...onCapture(() => showInspectorPanel('findings')),
    },
    {
      id: 'roofline',
      title: 'Show the roofline',
      group: 'Analyse',
      icon: 'chart',
      ...onCapture(() => showBottomPanel('roofline')),
    },
    {
      id: 'name-gpu',
      title: 'Name the GPU of this table…',
      group: 'Analyse',
      icon: 'chip',
      ...onCapture(
        (tab) => openDialog(GpuDialog, { tab }),
        (tab) => tab.info.platform === 'table',
      ),
    },
    {
      id: 'thresholds',
      title: 'Set bottleneck thresholds…',
      group: 'Analyse',
      icon: 'edit',
      ...onCapture((tab) => openDialog(ThresholdsDialog, { tab })),
    },
  ],
};
