import { call, type JsonValue, type SessionInfo } from '../../lib/backend';
import { registry } from '../../lib/feature';
import { layout, restoreInto, workbench } from '../../lib/state';
import { isRecord } from '../../lib/state/saving.svelte';
import { attempt, reportError } from '../../lib/widgets';
import { sides } from '../compare/sides.svelte';

/** The arrangement of the window. Captures are named by position, since their ids last only while they are open. */
export function currentLayout(): JsonValue {
  const { tabs, lastTab, pages, page } = workbench;
  const comparison = sides.toJson(tabs.map(({ id }) => id));
  return {
    panels: { ...layout },
    front: tabs.findIndex((tab) => tab === lastTab),
    pages: [...pages],
    page,
    comparison,
  };
}

/** Arranges the window as a session that was just opened had it, and tells of its missing captures. */
export function resume(session: SessionInfo, order = session.captures.map(({ capture }) => capture)) {
  const stored = session.layout;
  if (!isRecord(stored) || !stored.panels) return;
  restoreInto(layout, stored.panels);
  const front = workbench.find(order[Number(stored.front)] ?? -1);
  if (front) workbench.activate(front);
  // A missing capture shifts the positions. The comparison then starts from the roles.
  sides.restore(stored.comparison, session.missing.length > 0 ? [] : order);
  const pages = Array.isArray(stored.pages) ? stored.pages : [];
  workbench.pages = registry.pages.map(({ id }) => id).filter((id) => pages.includes(id));
  workbench.page = workbench.pages.find((id) => id === stored.page) ?? null;
  if (session.missing.length > 0) reportError(session.missing.join('\n'));
  // Used up, or reloading the page would undo what the user has arranged since.
  void attempt(() => call('update_session', { layout: {} }));
}
