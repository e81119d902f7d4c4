import type { RegisterSource } from '../../lib/backend';
import { persisted, workbench } from '../../lib/state';

/** What the registers page shows, and what it compares that with. */
export const inspected = persisted('registers', {
  source: { platform: 'ptl', set: 'RenderBasic' } as RegisterSource,
  other: null as RegisterSource | null,
});

export function inspectRegisters(source: RegisterSource) {
  Object.assign(inspected, { source, other: null });
  workbench.openPage('registers');
}
