import { MediaQuery } from 'svelte/reactivity';
import { innerHeight, innerWidth } from 'svelte/reactivity/window';
import { persisted, shared } from './settings.svelte';

const SIZES = { sidebarWidth: 204, inspectorWidth: 308, bottomHeight: 244, trackLabelWidth: 216 };
/** What the bars, the overview, the ruler and the scroll bar take, and the bottom panel's tabs when it is folded. */
const AROUND_PLOTS_PX = { across: 11, down: 152, folded: 30 };

/** Opens each panel, the most useful first, if the plots still have half of the window with it. */
export function defaultLayout() {
  const [width, height] = [innerWidth.current ?? 0, innerHeight.current ?? 0];
  const bottomHeight = Math.max(SIZES.bottomHeight, Math.round(0.22 * height));
  let across = width - SIZES.trackLabelWidth - AROUND_PLOTS_PX.across;
  let down = height - AROUND_PLOTS_PX.down - AROUND_PLOTS_PX.folded;
  const opens = (acrossPx: number, downPx: number) => {
    const fits = (across - acrossPx) * (down - downPx) >= (width * height) / 2;
    if (fits) [across, down] = [across - acrossPx, down - downPx];
    return fits;
  };
  return {
    ...SIZES,
    bottomHeight,
    inspectorOpen: opens(SIZES.inspectorWidth + 1, 0),
    bottomOpen: opens(0, bottomHeight + 1 - AROUND_PLOTS_PX.folded),
    sidebarOpen: opens(SIZES.sidebarWidth + 1, 0),
    inspectorPanel: '',
    bottomMaximized: false,
    bottomPanel: '',
  };
}

export const layout = persisted('layout', defaultLayout());

export type CaptureView = 'summary' | 'timeline';
/** What a capture shows first, unless it is being recorded or was left zoomed in. */
export const opening = shared('opening', { view: 'summary' as CaptureView });

export function openBottomPanel(id: string) {
  layout.bottomPanel = id;
  layout.bottomOpen = true;
}

export function openInspectorPanel(id: string) {
  layout.inspectorPanel = id;
  layout.inspectorOpen = true;
}

export type ThemeChoice = 'system' | 'light' | 'dark';
export const appearance = shared('appearance', { theme: 'system' as ThemeChoice });
const systemIsDark = new MediaQuery('prefers-color-scheme: dark');

export function theme(): 'light' | 'dark' {
  const dark = appearance.theme === 'dark' || (appearance.theme !== 'light' && systemIsDark.current);
  return dark ? 'dark' : 'light';
}
