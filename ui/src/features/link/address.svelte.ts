import { workbench, type CaptureTab } from '../../lib/state';
import { saveOnChange } from '../../lib/state/saving.svelte';
import { fromFragment, toFragment } from './fragment';

function fragmentOf(tab: CaptureTab | undefined): string {
  if (!tab || tab.info.live) return '';
  const { window, selection, context, within = null, within_exactly, focus } = tab.storedView;
  return toFragment({
    capture: tab.info.name,
    window,
    selection,
    context: context?.toString() ?? null,
    zone: within_exactly ? within : null,
    within: within_exactly ? null : within,
    counter: focus,
  });
}

function goTo(address: string) {
  const place = fromFragment(new URL(address).hash);
  const tab = [workbench.tab, ...workbench.tabs].find((tab) => tab?.info.name === place?.capture);
  if (!place || !tab) return;
  const { window, selection, context, zone, within, counter } = place;
  const filter = { context, within: zone ?? within, within_exactly: zone !== null };
  tab.goTo({ window, selection, ...filter, focus: counter });
  workbench.activate(tab);
}

/** Goes where the address says, and from then on keeps the address saying where the view is. */
export function followAddress() {
  goTo(location.href);
  addEventListener('hashchange', ({ newURL }) => goTo(newURL));
  const read = () => fragmentOf(workbench.tab);
  const write = async (fragment: string) =>
    history.replaceState(null, '', location.pathname + location.search + fragment);
  void write(read());
  $effect.root(() => saveOnChange(read, write));
}
