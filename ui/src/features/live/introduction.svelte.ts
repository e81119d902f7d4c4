import { persisted, recorder, workbench } from '../../lib/state';
import { tasks } from '../../lib/state/tasks.svelte';

/** Left alone, the introduction must not fill the disk. */
const DURATION_NS = 60e9;

const stored = persisted('introduction', { seen: false });

/** The capture that was started unasked, while its banner is up. */
export const introduction = $state<{ capture: number | null }>({ capture: null });

/** On a first launch that has no GPU and no file to show, the simulator shows the program at work. */
export async function introduce() {
  const hasNothing = recorder.gpus.length === 0 && workbench.tabs.length === 0 && tasks.length === 0;
  if (stored.seen || !hasNothing || workbench.openFailure || !recorder.device?.simulated) return;
  stored.seen = true;
  await recorder.record(DURATION_NS);
  introduction.capture = recorder.liveTab?.id ?? null;
}
