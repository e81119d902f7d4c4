import type { CaptureInfo } from '../../lib/backend';
import { fuzzyFilter } from '../../lib/fuzzy';

export interface Completion {
  /** What is put in the formula. */
  text: string;
  detail: string;
}

const MAX_OFFERED = 7;

const FUNCTIONS: Completion[] = [
  { text: 'if(', detail: 'condition, then, else' },
  { text: 'min(', detail: 'the least of its arguments' },
  { text: 'max(', detail: 'the greatest of its arguments' },
  { text: 'sum(', detail: 'of arguments, or a family such as Sampler#Busy' },
  { text: 'mean(', detail: 'of arguments, or a family such as Sampler#Busy' },
  { text: 'abs(', detail: 'the value without its sign' },
  { text: 'first(', detail: 'the first alternative whose inputs exist' },
  { text: 'available(', detail: 'inside min, max, sum or mean: those that exist' },
];

/** A name as a formula must spell it. */
export const quoted = (name: string) => (/^[A-Za-z_]\w*(\[\d+\])?$/.test(name) ? name : `\`${name}\``);

export function completionsFor(info: CaptureInfo | undefined): Completion[] {
  return [
    ...(info?.counters ?? [])
      .filter(({ unavailable }) => !unavailable)
      .map(({ symbol, name }) => ({ text: quoted(symbol), detail: name })),
    ...(info?.variables ?? []).map(({ name, value }) => ({ text: `$${name.replace('$', '')}`, detail: value })),
    ...FUNCTIONS,
  ];
}

/** What could stand in place of the name that the caret is in, and where that name starts and ends. */
export function complete(formula: string, caret: number, known: Completion[]) {
  const typed = /(?<![\w.])[A-Za-z_$]\w*$/.exec(formula.slice(0, caret))?.[0] ?? '';
  const end = caret + (/^\w*/.exec(formula.slice(caret))?.[0].length ?? 0);
  const isWhole = ['and', 'or', 'not'].includes(typed) || known.some(({ text }) => text === typed);
  const found =
    typed && !isWhole
      ? fuzzyFilter(
          known,
          typed,
          ({ text }) => text,
          ({ detail }) => detail,
        )
      : [];
  return { start: caret - typed.length, end, offered: found.slice(0, MAX_OFFERED) };
}
