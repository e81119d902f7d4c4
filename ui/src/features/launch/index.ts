import { call } from '../../lib/backend';
import { onCapture } from '../../lib/commands';
import type { Feature } from '../../lib/feature';
import { openDialog, recorder, type CaptureTab } from '../../lib/state';
import { canRecord } from '../bottlenecks/diagnose';
import { launch, launchToDiagnose, requestOf, runAgainAndCompare } from './launch.svelte';
import LaunchDialog from './LaunchDialog.svelte';
import ProgramPanel from './ProgramPanel.svelte';

const canRunAgain = (tab: CaptureTab) => tab.info.launched && canRecord();

export const launching: Feature = {
  bottomPanels: [
    { id: 'program', title: 'Program', component: ProgramPanel, when: (tab) => tab.info.launched, whileQuiet: true },
  ],
  commands: [
    {
      id: 'launch',
      title: 'Launch a program…',
      group: 'Record',
      icon: 'play',
      keys: ['R'],
      toolbar: 'Launch',
      enabled: () => !!recorder.device && canRecord(),
      run: async () => openDialog(LaunchDialog, { permission: await call('launch_permission', {}) }),
    },
    {
      id: 'run-again',
      title: 'Run the program again',
      group: 'Record',
      icon: 'refresh',
      ...onCapture(async (tab) => launch(await requestOf(tab)), canRunAgain),
    },
    {
      id: 'run-again-and-compare',
      title: 'Run again and compare',
      group: 'Record',
      icon: 'compare',
      keys: ['Shift+R'],
      ...onCapture(runAgainAndCompare, canRunAgain),
    },
    {
      id: 'diagnose-program',
      title: 'Run the program again to diagnose it',
      group: 'Record',
      icon: 'peak',
      ...onCapture(async (tab) => launchToDiagnose(await requestOf(tab)), canRunAgain),
    },
  ],
};
