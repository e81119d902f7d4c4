import type { CounterInfo } from './backend';

/** The GPU unit that a counter belongs to: the first part of a group such as `EU Array/Pipes`. */
export function unitOf(counter: CounterInfo): string {
  return counter.group.split('/')[0] || 'Other';
}

/** For narrow places. The start that several long names share says nothing, and would be all that fits. */
export function shortName(name: string): string {
  return name.replace(/^Command Parser |^GPU (?=Memory )/, '');
}
