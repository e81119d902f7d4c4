import { untrack } from 'svelte';
import { messageOf } from './widgets/toasts.svelte';

export interface Query<Result> {
  /** The latest answer. It stays while the next one loads, so nothing flickers, but not once that has failed. */
  readonly value: Result | undefined;
  readonly error: string | null;
  readonly loading: boolean;
}

/** How long an old answer may stand for a new question without being marked. */
const PATIENCE_MS = 1500;

let rounds = $state(0);
let overdue = $state(0);

/** For when the backend is back, and anything may have changed. */
export function askAllAgain() {
  rounds++;
}

/** Whether some figure on screen has long been waiting for the one that is to replace it. */
export const hasStaleAnswers = () => overdue > 0;

/**
 * Keeps the answer to a changing question. Call it while a component is being set up.
 *
 * `ask` runs again whenever state that it reads before its first `await` changes; it returns null when there is
 * nothing to ask. One question is under way at a time and only the newest waits behind it, so dragging a selection
 * never builds a queue.
 */
export function query<Result>(ask: () => Promise<Result> | null): Query<Result> {
  let value = $state.raw<Result>();
  let error = $state<string | null>(null);
  let loading = $state(false);
  let retries = $state(0);
  let outdated = false;

  $effect(() => {
    void [retries, rounds];
    if (untrack(() => loading)) {
      outdated = true;
      return;
    }
    const answer = ask();
    if (!answer) {
      [value, error] = [undefined, null];
      return;
    }
    loading = true;
    let isOverdue = false;
    const timer = setTimeout(() => (isOverdue = value !== undefined) && overdue++, PATIENCE_MS);
    answer
      .then(
        (result) => ([value, error] = [result, null]),
        (failure) => {
          if (outdated) error = null;
          else [value, error] = [undefined, messageOf(failure)];
        },
      )
      .finally(() => {
        clearTimeout(timer);
        if (isOverdue) overdue--;
        loading = false;
        if (outdated) retries++;
        outdated = false;
      });
  });

  return {
    get value() {
      return value;
    },
    get error() {
      return error;
    },
    get loading() {
      return loading;
    },
  };
}
