import { call, type FileRef } from '../lib/backend';
import { runTask, workbench } from '../lib/state';
import type { MenuAction } from '../lib/widgets/menu.svelte';

/** Opens files that a browser may still be uploading. */
export async function openOffered(files: Promise<FileRef[]>) {
  const arrived = await runTask('Waiting for files', ({ signal }) => {
    const cancelled = new Promise<FileRef[]>((resolve) => signal?.addEventListener('abort', () => resolve([])));
    return Promise.race([files, cancelled]);
  });
  await workbench.open(arrived ?? []);
}

export async function recentFileItems(): Promise<MenuAction[]> {
  const recent = await call('recent_files', {});
  return recent.slice(0, 10).map(({ file, exists, is_session }) => ({
    label: file.name,
    icon: is_session ? 'book' : 'file',
    disabled: !exists,
    run: () => workbench.open([file]),
  }));
}
