import { chooseFiles } from '../../lib/backend';
import { recorder, workbench, type CaptureTab } from '../../lib/state';
import { toast, type MenuItem } from '../../lib/widgets';
import { selectedIn, sides, wholeOf, type Run } from './sides.svelte';

export const PAGE = 'compare';

/** Opens the page. The capture in front joins the comparison, against the one before it if there is no baseline yet. */
export function showComparison() {
  const front = workbench.lastTab;
  const isInFront = Boolean(workbench.tab);
  workbench.openPage(PAGE);
  if (front && sides.all.length === 0) {
    const at = workbench.tabs.indexOf(front);
    for (const tab of workbench.tabs.slice(Math.max(0, at - 1)).slice(0, 2)) sides.add([wholeOf(tab)]);
  } else if (front && isInFront && !sides.has(front)) sides.add([wholeOf(front)]);
}

export function useAsBaseline(tab: CaptureTab) {
  sides.setRuns(0, [selectedIn(tab)]);
  toast('This is the baseline. Now select a range, here or in another capture, to compare with it.');
}

export function compareWithBaseline(tab: CaptureTab) {
  sides.add([selectedIn(tab)]);
  workbench.openPage(PAGE);
}

/** Several files are repeated runs of one side. */
export async function openRuns(use: (runs: Run[]) => void) {
  const tabs = await workbench.open(await chooseFiles());
  if (tabs.length > 0) use(tabs.map(wholeOf));
  workbench.openPage(PAGE);
}

export async function recordRun(use: (runs: Run[]) => void) {
  await recorder.record();
  if (recorder.liveTab) use([wholeOf(recorder.liveTab)]);
  workbench.openPage(PAGE);
}

export const canRecord = () => !!recorder.device && !recorder.liveTab && !recorder.starting;

/** Every place that a run can come from. */
export function sourcesMenu(use: (runs: Run[]) => void, taken: CaptureTab[] = []): MenuItem[] {
  return [
    { label: 'Record now', icon: 'record', disabled: !canRecord(), run: () => recordRun(use) },
    { label: 'Open files…', icon: 'folder', run: () => openRuns(use) },
    ...workbench.tabs.map((tab) => ({
      label: workbench.titleOf(tab),
      disabled: taken.includes(tab),
      run: () => use([wholeOf(tab)]),
    })),
  ];
}
