import { onCapture } from '../../lib/commands';
import type { Feature } from '../../lib/feature';
import { lengthOf, shifted } from '../../lib/range';
import type { CaptureTab } from '../../lib/state';
import { addMarker } from './markers';
import MarkersPanel from './MarkersPanel.svelte';
import { goToExtreme } from './track-menu';

const pan = (screens: number) => onCapture((tab) => (tab.window = shifted(tab.window, screens * lengthOf(tab.window))));
const zoom = (factor: number) => onCapture((tab) => tab.zoom(factor, tab.hoverNs ?? undefined));
const extreme = (which: 'min' | 'max') =>
  onCapture(
    (tab) => tab.focused && goToExtreme(tab, tab.focused, which),
    (tab) => tab.focused,
  );
const resizeAll = (factor: number) =>
  onCapture(({ tracks }: CaptureTab) => tracks.all.forEach((track) => tracks.resize(track, track.height * factor)));

export const timeline: Feature = {
  bottomPanels: [
    {
      id: 'markers',
      title: 'Markers',
      component: MarkersPanel,
      when: (tab) => tab.markers.length > 0 || tab.hasZoneTrack('markers'),
    },
  ],
  commands: [
    { id: 'zoom-in', title: 'Zoom in', group: 'Navigate', icon: 'zoom-in', keys: ['W', '+', '='], ...zoom(0.5) },
    { id: 'zoom-out', title: 'Zoom out', group: 'Navigate', icon: 'zoom-out', keys: ['S', '-'], ...zoom(2) },
    {
      id: 'pan-left',
      title: 'Pan left',
      group: 'Navigate',
      icon: 'arrow-left',
      keys: ['A', 'ArrowLeft'],
      ...pan(-0.2),
    },
    {
      id: 'pan-right',
      title: 'Pan right',
      group: 'Navigate',
      icon: 'arrow-right',
      keys: ['D', 'ArrowRight'],
      ...pan(0.2),
    },
    {
      id: 'fit',
      title: 'Fit everything',
      group: 'Navigate',
      icon: 'fit',
      keys: ['0'],
      ...onCapture((tab) => tab.fit()),
    },
    {
      id: 'go-to-highest',
      title: 'Go to the counter’s highest value',
      group: 'Navigate',
      icon: 'peak',
      keys: ['H'],
      ...extreme('max'),
    },
    {
      id: 'go-to-lowest',
      title: 'Go to the counter’s lowest value',
      group: 'Navigate',
      keys: ['L'],
      ...extreme('min'),
    },
    { id: 'add-marker', title: 'Add a marker…', group: 'Navigate', icon: 'flag', keys: ['M'], ...onCapture(addMarker) },
    {
      id: 'reset-tracks',
      title: 'Show the usual tracks',
      group: 'Tracks',
      icon: 'refresh',
      ...onCapture((tab) => tab.tracks.reset()),
    },
    { id: 'remove-tracks', title: 'Remove all tracks', group: 'Tracks', ...onCapture((tab) => (tab.tracks.all = [])) },
    { id: 'taller-tracks', title: 'Make all tracks taller', group: 'Tracks', keys: ['T'], ...resizeAll(1.25) },
    { id: 'shorter-tracks', title: 'Make all tracks shorter', group: 'Tracks', keys: ['Shift+T'], ...resizeAll(0.8) },
  ],
};
