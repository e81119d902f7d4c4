import { describe, lackOf, type Lack } from '../problem';

interface Toast {
  message: string;
  /** What failed, if anything did. */
  lack?: Lack;
}

const SHOWN_MS = 3500;
const MAX_SHOWN = 4;

export const toasts = $state<Toast[]>([]);

export function dismiss(message: string) {
  const index = toasts.findIndex((toast) => toast.message === message);
  if (index >= 0) toasts.splice(index, 1);
}

function show(toast: Toast) {
  dismiss(toast.message);
  if (toasts.push(toast) > MAX_SHOWN) toasts.shift();
}

/** Confirms something briefly. */
export function toast(message: string) {
  show({ message });
  setTimeout(() => dismiss(message), SHOWN_MS);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Shows a failure until the user dismisses it. */
export function reportError(error: unknown) {
  const lack = lackOf(error);
  show({ message: describe(lack), lack });
}

/** Runs something that the user asked for, and tells them if it fails. */
export async function attempt<Result>(action: () => Result): Promise<Awaited<Result> | undefined> {
  try {
    return await action();
  } catch (error) {
    reportError(error);
    return undefined;
  }
}
