import { untrack } from 'svelte';
import { messageOf } from './widgets/toasts.svelte';

export interface Query<Result> {
  /** The latest answer. It stays while the next one loads, so nothing flickers. */
  readonly value: Result | undefined;
  readonly error: string | null;
  readonly loading: boolean;
}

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
    void retries;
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
    answer
      .then(
        (result) => ([value, error] = [result, null]),
        (failure) => (error = outdated ? null : messageOf(failure)),
      )
      .finally(() => {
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
