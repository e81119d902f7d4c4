import { onCapture } from '../../lib/commands';
import type { Feature } from '../../lib/feature';
import type { CaptureTab } from '../../lib/state';
import FramesPanel from './FramesPanel.svelte';
import { stepHitch } from './hitches.svelte';

const hasFrames = (tab: CaptureTab) => tab.hasZoneTrack('frames');

export const frames: Feature = {
  bottomPanels: [{ id: 'frames', title: 'Frames', component: FramesPanel, when: hasFrames }],
  commands: [
    {
      id: 'next-hitch',
      title: 'Go to the next hitch',
      group: 'Navigate',
      icon: 'chevron-right',
      keys: ['N'],
      ...onCapture((tab) => stepHitch(tab, 1), hasFrames),
    },
    {
      id: 'previous-hitch',
      title: 'Go to the previous hitch',
      group: 'Navigate',
      icon: 'chevron-left',
      keys: ['Shift+N'],
      ...onCapture((tab) => stepHitch(tab, -1), hasFrames),
    },
  ],
};
