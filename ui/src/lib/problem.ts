import type { Cure, Problem } from './backend/generated';

/** What a problem, a failed check and a refusal have in common. */
export type Lack = Pick<Problem, 'cause' | 'cure'>;

/** Whatever was thrown or reported, with its cures if it has any. */
export function lackOf(error: unknown): Lack {
  if (isLack(error)) return { cause: error.cause, cure: error.cure };
  return { cause: error instanceof Error ? error.message : String(error), cure: [] };
}

function isLack(error: unknown): error is Lack {
  return typeof error === 'object' && error !== null && 'cause' in error && 'cure' in error;
}

/** A name such as i915, xe or oascope keeps its case. */
export function capitalize(text: string): string {
  return text.replace(/^(?!xe |oascope )[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase());
}

/** The backend starts a cause in lower case and leaves it open. */
export function asSentence(cause: string): string {
  return capitalize(cause) + (/[.?]$/.test(cause) ? '' : '.');
}

/** A cure in the app's words. Null where the app shows the choices itself, or the cure is only for a terminal. */
export function wordCure(cure: Cure): string | null {
  switch (cure.kind) {
    case 'advice':
      return cure.text;
    case 'run':
      return `To ${cure.purpose}, run \`${cure.command}\`.`;
    case 'install_sets':
      return `More sets come with ${cure.file}: choose Install metric sets among the commands.`;
    case 'install_from_file':
      return 'Then install it with From files.';
    case 'name_platform':
      return 'The command line can take it for that family, with `--platform`.';
    default:
      return null;
  }
}

/** The whole problem as text, for a place that has no room for buttons. */
export function describe({ cause, cure }: Lack): string {
  return [asSentence(cause), ...cure.flatMap((one) => wordCure(one) ?? [])].join(' ');
}

/** The metric file whose installing would cure the problem. */
export function missingFile({ cure }: Lack): string | undefined {
  return cure.find((one) => one.kind === 'install_sets')?.file;
}
