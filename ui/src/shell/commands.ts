import { chooseFiles } from '../lib/backend';
import { onCapture } from '../lib/commands';
import type { Feature } from '../lib/feature';
import { layout, openDialog, theme, workbench, type CaptureTab } from '../lib/state';
import { appearance, defaultLayout, opening } from '../lib/state/layout.svelte';
import { toast } from '../lib/widgets';
import { openOffered } from './files';
import KeyHelp from './KeyHelp.svelte';
import Palette from './Palette.svelte';

function stepTab(offset: number) {
  const { tabs, lastTab } = workbench;
  const next = lastTab && tabs.at((tabs.indexOf(lastTab) + offset) % tabs.length);
  if (next) workbench.activate(next);
}

const saving = new Set<CaptureTab>();

/** The second click of a double click finds the first still at work. */
async function save(tab: CaptureTab) {
  if (saving.has(tab)) return;
  saving.add(tab);
  await workbench.save(tab).finally(() => saving.delete(tab));
}

function toggleMaximized() {
  layout.bottomMaximized = !(layout.bottomOpen && layout.bottomMaximized);
  layout.bottomOpen = true;
}

const onPanels = (run: () => unknown) => onCapture(run, (tab) => tab.view === 'timeline' && !tab.isQuiet);

export const shell: Feature = {
  commands: [
    {
      id: 'open',
      title: 'Open…',
      group: 'File',
      icon: 'folder',
      keys: ['Ctrl+O'],
      toolbar: 'Open',
      run: () => openOffered(chooseFiles()),
    },
    {
      id: 'save',
      title: 'Save capture…',
      group: 'File',
      icon: 'save',
      keys: ['Ctrl+S'],
      ...onCapture(save, (tab) => tab.info.unsaved),
    },
    {
      id: 'close',
      title: 'Close tab',
      group: 'File',
      icon: 'close',
      // A browser keeps Ctrl+W for itself.
      keys: ['Alt+W', 'Ctrl+W'],
      enabled: () => Boolean(workbench.page ?? workbench.tab),
      run: () => (workbench.tab ? workbench.close(workbench.tab) : workbench.closePage(workbench.page ?? '')),
    },
    { id: 'palette', title: 'Commands', group: 'View', keys: ['Ctrl+K'], run: () => openDialog(Palette, {}) },
    {
      id: 'keys',
      title: 'Key help',
      group: 'View',
      icon: 'help',
      keys: ['?', 'F1'],
      run: () => openDialog(KeyHelp, {}),
    },
    {
      id: 'next-tab',
      title: 'Next capture',
      group: 'View',
      keys: [']'],
      enabled: () => workbench.tabs.length > 1,
      run: () => stepTab(1),
    },
    {
      id: 'previous-tab',
      title: 'Previous capture',
      group: 'View',
      keys: ['['],
      enabled: () => workbench.tabs.length > 1,
      run: () => stepTab(-1),
    },
    {
      id: 'toggle-view',
      title: 'Switch between the summary and the timeline',
      group: 'View',
      keys: ['O'],
      ...onCapture(
        (tab) => (tab.view = tab.view === 'summary' ? 'timeline' : 'summary'),
        (tab) => !tab.isQuiet,
      ),
    },
    {
      id: 'toggle-opening-view',
      title: 'Switch what captures open on: the summary or the timeline',
      group: 'View',
      run: () => {
        opening.view = opening.view === 'summary' ? 'timeline' : 'summary';
        toast(`Captures now open on the ${opening.view}.`);
      },
    },
    {
      id: 'toggle-sidebar',
      title: 'Show or hide the counter list',
      group: 'View',
      icon: 'panel-left',
      keys: ['Ctrl+B'],
      ...onPanels(() => (layout.sidebarOpen = !layout.sidebarOpen)),
    },
    {
      id: 'toggle-bottom',
      title: 'Show or hide the bottom panel',
      group: 'View',
      icon: 'panel-bottom',
      keys: ['Ctrl+J'],
      ...onPanels(() => (layout.bottomOpen = !layout.bottomOpen)),
    },
    {
      id: 'toggle-inspector',
      title: 'Show or hide the inspector',
      group: 'View',
      icon: 'panel-right',
      keys: ['Ctrl+I'],
      ...onPanels(() => (layout.inspectorOpen = !layout.inspectorOpen)),
    },
    {
      id: 'maximize-bottom',
      title: 'Enlarge or restore the bottom panel',
      group: 'View',
      icon: 'arrow-up',
      keys: ['B'],
      ...onPanels(toggleMaximized),
    },
    { id: 'reset-layout', title: 'Reset the layout', group: 'View', run: () => Object.assign(layout, defaultLayout()) },
    {
      id: 'toggle-theme',
      title: 'Switch between light and dark',
      group: 'View',
      icon: 'theme',
      run: () => (appearance.theme = theme() === 'dark' ? 'light' : 'dark'),
    },
  ],
};
