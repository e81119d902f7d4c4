import { onCapture } from '../../lib/commands';
import type { Feature } from '../../lib/feature';
import { recorder, type CaptureTab } from '../../lib/state';
import { introduce } from './introduction.svelte';

const USUAL_SIMULATOR = 'sim:ptl';

const isIdle = () => !!recorder.device && !recorder.liveTab && !recorder.starting;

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
      run: () => recorder.record(),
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
    { id: 'simulate', title: 'Start the simulator', group: 'Record', icon: 'play', enabled: isIdle, run: simulate },
    {
      id: 'find-devices',
      title: 'Look for devices again',
      group: 'Record',
      icon: 'refresh',
      run: () => recorder.findDevices(),
    },
  ],
};
