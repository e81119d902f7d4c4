import { call, deliver } from '../../lib/backend';
import { runTask, session, workbench } from '../../lib/state';
import { toast } from '../../lib/widgets';
import { currentLayout } from './layout';

/** What a session is called until the user names it. */
export const usualName = () => workbench.tabs[0]?.info.name.replace(/\.\w+$/, '') ?? '';

async function prepare() {
  session.name = session.name.trim() || usualName();
  await Promise.all([session.sync(), ...workbench.tabs.map((tab) => tab.storeView())]);
  await call('update_session', { layout: currentLayout() });
}

/** False if the user declines or cancels. */
export async function saveSession(asNew = false): Promise<boolean> {
  await prepare();
  const saved = await runTask('Saving the session', (options) => call('save_session', { as_new: asNew }, options));
  if (saved) toast(`Saved the session to ${saved.location}`);
  return Boolean(saved);
}

export async function packSession() {
  await prepare();
  const file = deliver((await runTask('Packing the session', (options) => call('pack_session', {}, options))) ?? null);
  if (file) toast(`Packed ${file.name}`);
}
