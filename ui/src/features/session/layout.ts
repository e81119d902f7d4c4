import type { JsonValue } from '../../lib/backend';
import { registry } from '../../lib/feature';
import { layout, restoreInto, session, workbench } from '../../lib/state';
import { isRecord } from '../../lib/state/saving.svelte';

/** Under this key the browser tab keeps its own layout over a reload. */
const STORAGE_KEY = 'layout';

/** The arrangement of the window. The front capture is named by position, since ids last only while they are open. */
export function currentLayout(): Record<string, JsonValue> {
  const { tabs, lastTab, pages, page } = workbench;
  return { panels: { ...layout }, front: tabs.findIndex((tab) => tab === lastTab), pages: [...pages], page };
}

export function arrange(stored: unknown) {
  if (!isRecord(stored) || !stored.panels) return;
  restoreInto(layout, stored.panels);
  const front = workbench.tabs[Number(stored.front)];
  if (front) workbench.activate(front);
  const pages = Array.isArray(stored.pages) ? stored.pages : [];
  workbench.pages = registry.pages.map(({ id }) => id).filter((id) => pages.includes(id));
  workbench.page = workbench.pages.find((id) => id === stored.page) ?? null;
}

/** Arranges a page that has just loaded: as it was before a reload, or else as the session has it. */
export function resumeLayout() {
  const kept: unknown = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? 'null');
  arrange(isRecord(kept) && kept.opening === session.info?.opening ? kept : session.info?.layout);
  addEventListener('pagehide', () => {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ ...currentLayout(), opening: session.info?.opening }));
  });
}
