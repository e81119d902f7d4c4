import type { DeviceInfo } from '../../lib/backend';
import { onCapture } from '../../lib/commands';
import type { Feature } from '../../lib/feature';
import { openDialog, recorder, type CaptureTab } from '../../lib/state';
import ChecklistDialog from './ChecklistDialog.svelte';
import { introduce } from './introduction.svelte';
import RecordDialog from './RecordDialog.svelte';
import VerifyDialog from './VerifyDialog.svelte';

const USUAL_SIMULATOR = 'sim:ptl';

const isIdle = () => !!recorder.device && !recorder.liveTab && !recorder.starting;

/** Shows the checklist instead while the device lacks something. */
async function whenReady(action: (device: DeviceInfo) => Promise<void>) {
  if (recorder.device?.problem) await recorder.findDevices();
  const { device } = recorder;
  if (device) await (device.problem ? openDialog(ChecklistDialog, {}) : action(device));
}

async function simulate() {
  if (!recorder.device?.simulated) await recorder.chooseDevice(USUAL_SIMULATOR);
  await recorder.record();
}

function toggleFollowing(tab: CaptureTab) {
  // Setting the window ends following, and holds the view where it is.
  if (tab.following) tab.window = { ...tab.window };
  else tab.following = true;
}

export const live: Feature = {
  start: () => recorder.start().then(introduce),
  commands: [
    {
      id: 'record',
      title: 'Start recording',
      group: 'Record',
      icon: 'record',
      keys: ['Ctrl+Enter'],
      enabled: isIdle,
      run: () => whenReady(() => recorder.record()),
    },
    {
      id: 'recording-options',
      title: 'Choose what to record…',
      group: 'Record',
      icon: 'chevron-down',
      enabled: () => !!recorder.found && !recorder.liveTab && !recorder.starting,
      run: () => openDialog(RecordDialog, {}),
    },
    {
      id: 'stop',
      title: 'Stop recording',
      group: 'Record',
      icon: 'stop',
      keys: ['Ctrl+Enter'],
      enabled: () => !!recorder.liveTab,
      run: () => recorder.stop(),
    },
    {
      id: 'follow',
      title: 'Pause or follow the live view',
      group: 'Record',
      icon: 'pause',
      keys: ['P'],
      ...onCapture(toggleFollowing, (tab) => tab.info.live),
    },
    {
      id: 'toggle-quiet',
      title: 'Keep the window quiet, or watch live',
      group: 'Record',
      icon: 'moon',
      keys: ['Q'],
      ...onCapture(
        (tab) => (tab.watched = tab.isQuiet),
        (tab) => tab.info.live,
      ),
    },
    { id: 'simulate', title: 'Start the simulator', group: 'Record', icon: 'play', enabled: isIdle, run: simulate },
    {
      id: 'verify',
      title: 'Verify this GPU',
      group: 'Record',
      icon: 'check',
      enabled: () => isIdle() && !recorder.device?.simulated,
      run: () => whenReady((device) => openDialog(VerifyDialog, { device })),
    },
    {
      id: 'find-devices',
      title: 'Look for devices again',
      group: 'Record',
      icon: 'refresh',
      run: () => recorder.findDevices(),
    },
  ],
};
