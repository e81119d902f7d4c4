import { MediaQuery } from 'svelte/reactivity';
import { persisted, shared } from './settings.svelte';

export const DEFAULT_LAYOUT = {
  sidebarOpen: true,
  sidebarWidth: 204,
  inspectorOpen: true,
  inspectorWidth: 308,
  inspectorPanel: '',
  bottomOpen: true,
  bottomHeight: 244,
  bottomMaximized: false,
  bottomPanel: '',
  trackLabelWidth: 216,
};

export const layout = persisted('layout', { ...DEFAULT_LAYOUT });

export function showBottomPanel(id: string) {
  layout.bottomPanel = id;
  layout.bottomOpen = true;
}

export function showInspectorPanel(id: string) {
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
