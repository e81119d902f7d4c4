import { untrack } from 'svelte';
import { call, type LaunchParams, type RecordParams } from '../../lib/backend';
import { rangeBetween } from '../../lib/range';
import { layout, recorder, showBottomPanel, showInspectorPanel, workbench, type CaptureTab } from '../../lib/state';
import { attempt } from '../../lib/widgets';
import { DIAGNOSIS } from '../bottlenecks/diagnose';
import { PAGE } from '../compare/actions';
import { sides, wholeOf, type Run } from '../compare/sides.svelte';

/** What the next recording is set to. */
export function chosenRecording(): RecordParams {
  const { device, sets, periodNs, workload } = recorder.choice;
  return { device, sets, period_ns: periodNs, workload: recorder.device?.simulated ? workload : undefined };
}

/** Does nothing if the tab is closed first. */
function whenEnded(tab: CaptureTab, action: () => unknown) {
  const stop = $effect.root(() => {
    $effect(() => {
      const isOpen = workbench.tabs.includes(tab);
      if (isOpen && tab.info.live) return;
      queueMicrotask(stop);
      if (isOpen) untrack(() => void attempt(action));
    });
  });
}

/** A run less its delay. One that ended sooner is taken whole. */
function measuredPart(tab: CaptureTab, { delay_ns }: LaunchParams): Run {
  const { duration_ns } = tab.info;
  return { ...wholeOf(tab), range: delay_ns && delay_ns < duration_ns ? rangeBetween(delay_ns, duration_ns) : null };
}

/** Whoever watched stays where they are, and a program that failed keeps its output in view. */
async function showResult(tab: CaptureTab, request: LaunchParams, wasBottomOpen: boolean) {
  if (!tab.selection) tab.select(measuredPart(tab, request).range);
  const { exit_status } = await call('launch_status', { capture: tab.id });
  if (tab.watched || exit_status || tab.selection) return;
  tab.showOpeningView();
  layout.bottomOpen = wasBottomOpen;
}

export async function launch(request: LaunchParams): Promise<CaptureTab> {
  recorder.starting = true;
  try {
    const tab = workbench.adopt(await call('launch', request));
    workbench.activate(tab);
    const wasBottomOpen = layout.bottomOpen;
    showBottomPanel('program');
    whenEnded(tab, () => showResult(tab, request, wasBottomOpen));
    // A program can end before the answer above has arrived.
    const latest = await call('capture_info', { capture: tab.id });
    if (!latest.live) tab.update(latest);
    return tab;
  } finally {
    recorder.starting = false;
  }
}

/** Records the sets that the bottleneck rules need, or else `wanted`, in place of the chosen ones. */
export async function launchToDiagnose({ recording, ...request }: LaunchParams, wanted?: string[]) {
  const sets = wanted ?? (await call('sets_to_diagnose', { device: recording.device }));
  const duration_ns = recording.duration_ns ?? DIAGNOSIS.duration_ns;
  await launch({ ...request, recording: { ...recording, ...DIAGNOSIS, sets, duration_ns } });
  showInspectorPanel('findings');
}

export async function requestOf(tab: CaptureTab): Promise<LaunchParams> {
  return (await call('launch_status', { capture: tab.id })).request;
}

/** The earlier run becomes the baseline. Whatever else is being compared stays. */
export async function runAgainAndCompare(earlier: CaptureTab) {
  const request = await requestOf(earlier);
  const later = await launch(request);
  whenEnded(later, () => {
    if (!workbench.tabs.includes(earlier)) return;
    if (!sides.has(earlier)) sides.add([measuredPart(earlier, request)]);
    sides.add([measuredPart(later, request)]);
    sides.makeBaseline(sides.all.findIndex(({ runs }) => runs.some(({ capture }) => capture === earlier.id)));
    workbench.openPage(PAGE);
  });
}
