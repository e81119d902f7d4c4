import type { IconName } from './icons';

export interface MenuAction {
  label: string;
  icon?: IconName;
  shortcut?: string;
  checked?: boolean;
  disabled?: boolean;
  run: () => unknown;
}

export type MenuItem = MenuAction | 'separator';

export const menu = $state<{ open: { x: number; y: number; items: MenuItem[] } | null }>({ open: null });

/** Opens a menu at the pointer after a right click, and otherwise under the control that was pressed. */
export function openMenu(event: MouseEvent, items: MenuItem[]) {
  event.preventDefault();
  event.stopPropagation();
  const control = (event.currentTarget as HTMLElement).getBoundingClientRect();
  const [x, y] = event.type === 'contextmenu' ? [event.clientX, event.clientY] : [control.left, control.bottom + 2];
  menu.open = { x, y, items };
}
