import { call, type JsonValue } from '../backend';
import { restoreInto, saveOnChange } from './saving.svelte';

const settings = new Map<string, Record<string, unknown>>();

/** Reactive state that is kept between launches. Call it at the top level of a module, with plain JSON values. */
export function persisted<Values extends Record<string, unknown>>(key: string, defaults: Values): Values {
  const values = $state(defaults);
  settings.set(key, values);
  return values;
}

export async function loadSettings() {
  const stored = await call('settings', {});
  $effect.root(() => {
    for (const [key, values] of settings) {
      restoreInto(values, stored[key]);
      saveOnChange(
        () => $state.snapshot(values),
        (value) => call('set_setting', { key, value: value as JsonValue }),
      );
    }
  });
}
