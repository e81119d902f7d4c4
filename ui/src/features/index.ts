import type { Feature } from '../lib/feature';
import { shell } from '../shell/commands';
import { bottlenecks } from './bottlenecks';
import { capture } from './capture';
import { catalogue } from './catalogue';
import { compare } from './compare';
import { diagram } from './diagram';
import { explain } from './explain';
import { exporting } from './export';
import { link } from './link';
import { live } from './live';
import { raw } from './raw';
import { registers } from './registers';
import { selection } from './selection';
import { sessions } from './session';
import { timeline } from './timeline';
import { userCounters } from './user-counters';
import { zones } from './zones';

/** Panels and toolbar buttons appear in this order. */
export const features: Feature[] = [
  shell,
  live,
  selection,
  zones,
  diagram,
  registers,
  raw,
  capture,
  timeline,
  bottlenecks,
  explain,
  compare,
  catalogue,
  sessions,
  userCounters,
  exporting,
  link,
];
