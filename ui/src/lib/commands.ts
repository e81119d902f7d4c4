import { registry, type Command } from './feature';
import type { CaptureTab } from './state/capture-tab.svelte';
import { workbench } from './state/workbench.svelte';
import type { MenuAction } from './widgets/menu.svelte';
import { attempt } from './widgets/toasts.svelte';

export function command(id: string): Command {
  const found = registry.commands.find((command) => command.id === id);
  if (!found) throw new Error(`No command has the id ${id}.`);
  return found;
}

export const isEnabled = (command: Command) => command.enabled?.() ?? true;

export async function runCommand(id: string) {
  if (isEnabled(command(id))) await attempt(command(id).run);
}

/** The `enabled` and `run` of a command that acts on the capture in front. */
export function onCapture(run: (tab: CaptureTab) => unknown, when: (tab: CaptureTab) => unknown = () => true) {
  return {
    enabled: () => Boolean(workbench.tab && when(workbench.tab)),
    run: () => workbench.tab && run(workbench.tab),
  };
}

export function keyLabel(key: string): string {
  return key.replace('Arrow', '').replace('Escape', 'Esc');
}

export function shortcutOf(command: Command): string | undefined {
  return command.keys?.[0] && keyLabel(command.keys[0]);
}

export function menuItem(id: string): MenuAction {
  const found = command(id);
  const { title: label, icon, run } = found;
  return { label, icon, run, shortcut: shortcutOf(found), disabled: !isEnabled(found) };
}

/** Whether a key belongs to a text field or a dialog, rather than to the workbench. */
export function isTyping({ target }: KeyboardEvent): boolean {
  return target instanceof Element && !!target.closest('input:not([type=checkbox]), textarea, select, dialog');
}

function keyName(event: KeyboardEvent): string {
  // Shift is part of how a symbol such as ? is typed, and differs between layouts.
  const isSymbol = event.key.length === 1 && !/[a-z]/i.test(event.key);
  const modifiers = [
    (event.ctrlKey || event.metaKey) && 'Ctrl+',
    event.altKey && 'Alt+',
    event.shiftKey && !isSymbol && 'Shift+',
  ];
  return modifiers.filter(Boolean).join('') + (event.key.length === 1 ? event.key.toUpperCase() : event.key);
}

export function runShortcut(event: KeyboardEvent) {
  if (event.defaultPrevented || document.querySelector('dialog[open]')) return;
  if (isTyping(event) && (!(event.ctrlKey || event.metaKey) || /^[acvxyz]$|^Arrow/i.test(event.key))) return;
  const key = keyName(event);
  const found = registry.commands.find((command) => command.keys?.includes(key) && isEnabled(command));
  if (!found) return;
  event.preventDefault();
  void attempt(found.run);
}
