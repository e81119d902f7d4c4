export type { CaptureTab } from './capture-tab.svelte';
export { ask, openDialog } from './dialogs.svelte';
export { layout, showBottomPanel, showInspectorPanel, theme } from './layout.svelte';
export { recorder } from './recorder.svelte';
export { restoreInto } from './saving.svelte';
export { session } from './session.svelte';
export { persisted, shared } from './settings.svelte';
export { runTask } from './tasks.svelte';
export { workbench } from './workbench.svelte';
