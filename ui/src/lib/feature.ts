import type { Component } from 'svelte';
import type { CaptureTab } from './state/capture-tab.svelte';
import type { IconName } from './widgets/icons';

/** Something the user can do. The palette, key help, menus and toolbar all read this one description. */
export interface Command {
  id: string;
  /** In sentence case, with an ellipsis if it will ask for more. */
  title: string;
  group: 'File' | 'Record' | 'Navigate' | 'Select' | 'Tracks' | 'Analyse' | 'View';
  icon?: IconName;
  /** Such as `Ctrl+O`, `Shift+ArrowLeft` or `?`. The first is the one shown. */
  keys?: string[];
  /** Gives the command a toolbar button with this short label. */
  toolbar?: string;
  enabled?: () => boolean;
  /** A failure is shown to the user. */
  run: () => unknown;
}

/** A tab of the bottom panel or the inspector. It is made anew for each capture. */
export interface Panel {
  id: string;
  title: string;
  component: Component<{ tab: CaptureTab }>;
  when?: (tab: CaptureTab) => boolean;
  count?: (tab: CaptureTab) => number;
  /** Shows under the notice of a quiet recording. It must draw only when it has news. */
  whileQuiet?: boolean;
}

/** Takes the whole workspace, in a tab of its own beside the captures. */
export interface Page {
  id: string;
  title: string;
  icon: IconName;
  component: Component;
}

export interface Feature {
  commands?: Command[];
  bottomPanels?: Panel[];
  inspectorPanels?: Panel[];
  pages?: Page[];
  /** Runs once, when settings and open captures have been read. */
  start?: () => unknown;
}

/** What every feature has added, in the order of `features/index.ts`. */
export const registry: Required<Omit<Feature, 'start'>> = {
  commands: [],
  bottomPanels: [],
  inspectorPanels: [],
  pages: [],
};

export function register({ commands = [], bottomPanels = [], inspectorPanels = [], pages = [] }: Feature) {
  registry.commands.push(...commands);
  registry.bottomPanels.push(...bottomPanels);
  registry.inspectorPanels.push(...inspectorPanels);
  registry.pages.push(...pages);
}
