import type { RegisterSource } from '../../lib/backend';
import { persisted, showBottomPanel, workbench } from '../../lib/state';

/** What the registers page shows, and what it compares that with. */
export const inspected = persisted('registers', {
  source: { platform: 'ptl', set: 'RenderBasic' } as RegisterSource,
  other: null as RegisterSource | null,
});

export function inspectRegisters(source: RegisterSource) {
  Object.assign(inspected, { source, other: null });
  workbench.openPage('registers');
}

/** A counter that the Registers panel has yet to go to. */
export const sought = $state<{ counter: { symbol: string; set?: string | null } | null }>({ counter: null });

export function showRegistersOf(symbol: string, set?: string | null) {
  sought.counter = { symbol, set };
  showBottomPanel('registers');
}
