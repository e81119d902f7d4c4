import type { Feature } from '../lib/feature';
import { shell } from '../shell/commands';
import { bottlenecks } from './bottlenecks';
import { capture } from './capture';
import { catalogue } from './catalogue';
import { compare } from './compare';
import { diagram } from './diagram';
import { explain } from './explain';
import { exporting } from './export';
import { frames } from './frames';
import { launching } from './launch';
import { link } from './link';
import { live } from './live';
import { raw } from './raw';
import { registers } from './registers';
import { selection } from './selection';
import { sessions } from './session';
import { timeline } from './timeline';
import { traces } from './traces';
import { userCounters } from './user-counters';
import { zones } from './zones';

/** Panels and toolbar buttons appear in this order. */
export const features: Feature[] = [
  shell,
  live,
  selection,
  zones,
  frames,
  launching,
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
  traces,
  userCounters,
  exporting,
  link,
];
