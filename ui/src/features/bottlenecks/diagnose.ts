import { call } from '../../lib/backend';
import { recorder, showInspectorPanel, workbench, type CaptureTab } from '../../lib/state';

/** Enough for each of a handful of sets to have several turns. */
export const DIAGNOSIS = { duration_ns: 3e9, period_ns: 1e6 };

export const canRecord = () => !recorder.liveTab && !recorder.starting;

/** A device on which a capture like this one could be recorded again. */
export function deviceLike({ info }: CaptureTab) {
  const devices = info.has_raw_reports ? (recorder.found?.devices ?? []) : [];
  return devices.find(
    ({ platform, simulated, problem }) => platform === info.platform && simulated === info.simulated && !problem,
  );
}

/** Records for a few seconds in a new tab: the given sets, or else all that the rules need. */
export async function diagnose(device: string, wanted?: string[]) {
  recorder.starting = true;
  try {
    const sets = wanted ?? (await call('sets_to_diagnose', { device }));
    const simulated = recorder.found?.devices.find(({ id }) => id === device)?.simulated;
    const workload = simulated ? recorder.choice.workload : undefined;
    const params = { device, sets, workload, ...DIAGNOSIS };
    workbench.activate(workbench.adopt(await call('start_recording', params)));
    showInspectorPanel('findings');
  } finally {
    recorder.starting = false;
  }
}
