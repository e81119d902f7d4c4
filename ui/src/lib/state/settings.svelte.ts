import { call, onEvent, type JsonValue } from '../backend';
import { Mirror, type Fields } from './mirror.svelte';
import { restoreInto } from './saving.svelte';

const settings = new Map<string, { values: Fields; isShared: boolean }>();

function declare<Values extends Fields>(key: string, defaults: Values, isShared: boolean): Values {
  const values = $state(defaults);
  settings.set(key, { values, isShared });
  return values;
}

/**
 * Reactive state that is kept between launches. Each page starts with what was last chosen, and then goes its own way.
 * Call it at the top level of a module, with plain JSON values.
 */
export const persisted = <Values extends Fields>(key: string, defaults: Values) => declare(key, defaults, false);

/** Like `persisted`, but every page shows the same. */
export const shared = <Values extends Fields>(key: string, defaults: Values) => declare(key, defaults, true);

export async function loadSettings() {
  const stored = await call('settings', {});
  $effect.root(() => {
    for (const [key, { values, isShared }] of settings) {
      restoreInto(values, stored[key]);
      const mirror = new Mirror(
        {
          read: () => $state.snapshot(values),
          follow: isShared ? (stored) => restoreInto(values, structuredClone(stored)) : undefined,
          load: async () => isShared && (await call('settings', {}))[key],
          send: (from, to) => call('set_setting', { key, from: from as JsonValue, value: to as JsonValue }),
        },
        structuredClone(stored[key]),
      );
      if (isShared) onEvent('setting_changed', (event) => event.key === key && mirror.sync());
    }
  });
}
