import type { Feature } from '../../lib/feature';
import { openDialog, session, workbench } from '../../lib/state';
import { saveSession } from './actions';
import { arrange, resumeLayout } from './layout';
import { notices } from './notices.svelte';
import SessionDialog from './SessionDialog.svelte';

const hasSession = () => workbench.tabs.length > 0 || Boolean(session.info?.absent.length);

function introduce() {
  const { name = '', notes = '', missing = [] } = session.info ?? {};
  notices.session = notes || missing.length > 0 ? { name, notes, missing } : null;
}

export const sessions: Feature = {
  commands: [
    {
      id: 'session',
      title: 'Save or pack session…',
      group: 'File',
      icon: 'book',
      keys: ['Ctrl+Shift+S'],
      enabled: hasSession,
      run: async () => {
        await session.sync();
        await openDialog(SessionDialog, {});
      },
    },
    {
      id: 'close-session',
      title: 'Close session',
      group: 'File',
      icon: 'close',
      enabled: hasSession,
      run: () => session.close(),
    },
  ],
  start() {
    session.save = saveSession;
    session.onReplaced.add(async () => {
      await workbench.showCapturesAfresh();
      arrange(session.info?.layout);
      introduce();
    });
    // One that was named on the command line was opened before this page was.
    resumeLayout();
    introduce();
  },
};
