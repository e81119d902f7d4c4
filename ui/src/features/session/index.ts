import { call } from '../../lib/backend';
import type { Feature } from '../../lib/feature';
import { openDialog, workbench } from '../../lib/state';
import { resume } from './layout';
import SessionDialog from './SessionDialog.svelte';

export const session: Feature = {
  commands: [
    {
      id: 'session',
      title: 'Save or pack session…',
      group: 'File',
      icon: 'book',
      keys: ['Ctrl+Shift+S'],
      enabled: () => workbench.tabs.length > 0,
      run: async () => openDialog(SessionDialog, { session: await call('session', {}) }),
    },
  ],
  async start() {
    workbench.onOpened.add(({ session, captures }) => {
      if (!session) return;
      for (const { id, view } of captures) workbench.find(id)?.restore(view);
      resume(
        session,
        captures.map(({ id }) => id),
      );
    });
    // One that was named on the command line was opened before this page was.
    resume(await call('session', {}));
  },
};
