import { reportError } from '../widgets/toasts.svelte';

const SETTLE_MS = 300;

/** Calls `save` once what `read` returns has changed and come to rest, or the page is hidden. Needs an effect root. */
export function saveOnChange<Value>(read: () => Value, save: (value: Value) => Promise<unknown>, settleMs = SETTLE_MS) {
  let seen = JSON.stringify(read());
  let isDue = false;
  $effect(() => {
    const value = read();
    const text = JSON.stringify(value);
    isDue ||= text !== seen;
    seen = text;
    const flush = () => {
      if (isDue) save(value).catch(reportError);
      isDue = false;
    };
    const timer = setTimeout(flush, settleMs);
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

/** Whether two values of plain JSON are equal. The order of keys does not count, and nor do undefined fields. */
export function isSame(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((item, at) => isSame(item, b[at]));
  if (isRecord(a) && isRecord(b)) return Object.keys({ ...a, ...b }).every((key) => isSame(a[key], b[key]));
  return a === b;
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
