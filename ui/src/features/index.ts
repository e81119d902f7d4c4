import type { Feature } from '../lib/feature';
import { shell } from '../shell/commands';
import { live } from './live';
import { selection } from './selection';
import { timeline } from './timeline';

/** Panels, lanes and toolbar buttons appear in this order. */
export const features: Feature[] = [
  // One to a line, so that additions merge.
  shell,
  live,
  selection,
  timeline,
];
