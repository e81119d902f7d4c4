import type { Feature } from '../lib/feature';
import { shell } from '../shell/commands';
import { capture } from './capture';
import { diagram } from './diagram';
import { explain } from './explain';
import { live } from './live';
import { raw } from './raw';
import { selection } from './selection';
import { timeline } from './timeline';

/** Panels, lanes and toolbar buttons appear in this order. */
export const features: Feature[] = [
  // One to a line, so that additions merge.
  shell,
  live,
  selection,
  diagram,
  raw,
  capture,
  timeline,
  explain,
];
