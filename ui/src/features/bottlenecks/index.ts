import { call } from '../../lib/backend';
import { onCapture } from '../../lib/commands';
import type { Feature, Lane } from '../../lib/feature';
import { clamp } from '../../lib/numbers';
import { openDialog, recorder, showBottomPanel, showInspectorPanel } from '../../lib/state';
import { bottleneckColor } from './colors';
import { canRecord, diagnose } from './diagnose';
import FindingsPanel from './FindingsPanel.svelte';
import RooflinePanel from './RooflinePanel.svelte';
import { settingsFor } from './settings';
import ThresholdsDialog from './ThresholdsDialog.svelte';

/** A narrower slice could be neither seen nor clicked. */
const SLICE_PIXELS = 3;
const MAX_SLICES = 4096;

const lane: Lane = {
  id: 'bottleneck',
  title: 'Bottleneck',
  async load(tab, scope, pixels) {
    const slices = clamp(Math.ceil(pixels / SLICE_PIXELS), 1, MAX_SLICES);
    const phases = await call('bottleneck_lane', { scope, slices, settings: settingsFor(tab) });
    return phases.map(({ start_ns, end_ns, bottleneck, name, title }) => ({
      start_ns,
      end_ns,
      label: name,
      detail: title,
      color: bottleneckColor(bottleneck),
    }));
  },
  onselect: () => showInspectorPanel('findings'),
};

export const bottlenecks: Feature = {
  inspectorPanels: [{ id: 'findings', title: 'Findings', component: FindingsPanel }],
  bottomPanels: [{ id: 'roofline', title: 'Roofline', component: RooflinePanel }],
  lanes: [lane],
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
      id: 'thresholds',
      title: 'Set bottleneck thresholds…',
      group: 'Analyse',
      icon: 'edit',
      ...onCapture((tab) => openDialog(ThresholdsDialog, { tab })),
    },
  ],
};
