import { call, type FileRef, type Problem } from '../../lib/backend';
import { formatCount } from '../../lib/format';
import { asSentence } from '../../lib/problem';
import { openDialog, recorder, runTask } from '../../lib/state';
import { attempt, toast } from '../../lib/widgets';
import InstallDialog from './InstallDialog.svelte';

/** Offers to install the upstream metric sets. True once they are installed. */
export async function offerInstall(lack?: Pick<Problem, 'cause' | 'cure'>): Promise<boolean> {
  let installing: Promise<boolean | undefined> | undefined;
  await openDialog(InstallDialog, { reason: lack && asSentence(lack.cause), oninstall: (file) => (installing = attempt(() => install(file))) });
  return (await installing) ?? false;
}

async function install(file?: FileRef): Promise<boolean> {
  const installed = await runTask('Installing metric sets', (options) =>
    call('install_metrics', { file: file?.id }, options),
  );
  if (!installed) return false;
  toast(`Installed ${formatCount(installed.sets, 'set')} for ${formatCount(installed.platforms.length, 'platform')}`);
  await recorder.findDevices();
  return true;
}
