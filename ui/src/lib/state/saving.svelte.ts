import { reportError } from '../widgets/toasts.svelte';

const SETTLE_MS = 300;

/** Calls `save` once what `read` returns has changed and come to rest, or the page is hidden. Needs an effect root. */
export function saveOnChange<Value>(read: () => Value, save: (value: Value) => Promise<unknown>) {
  let saved = JSON.stringify(read());
  $effect(() => {
    const value = read();
    const flush = () => {
      const text = JSON.stringify(value);
      if (text !== saved) save(value).catch(reportError);
      saved = text;
    };
    const timer = setTimeout(flush, SETTLE_MS);
    document.addEventListener('visibilitychange', flush);
    return () => {
      clearTimeout(timer);
      document.removeEventListener('visibilitychange', flush);
    };
  });
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Copies the stored fields that have the type which `target` expects. Stored state may be old, or edited by hand. */
export function restoreInto(target: Record<string, unknown>, stored: unknown) {
  if (!isRecord(stored)) return;
  for (const [key, current] of Object.entries(target)) {
    const value = stored[key];
    const alike = typeof value === typeof current && Array.isArray(value) === Array.isArray(current);
    if (value !== undefined && (current === null || (alike && value !== null))) target[key] = value;
  }
}
