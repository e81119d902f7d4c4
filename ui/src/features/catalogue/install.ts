import { call, type FileRef, type InstalledMetrics } from '../../lib/backend';
import { formatCount } from '../../lib/format';
import type { Lack } from '../../lib/problem';
import { openDialog, recorder, runTask } from '../../lib/state';
import { attempt, reportError, toast } from '../../lib/widgets';
import InstallDialog from './InstallDialog.svelte';

/** Offers to install the upstream metric sets. True once some are installed. */
export async function offerInstall(lack?: Lack): Promise<boolean> {
  let installing: Promise<boolean | undefined> | undefined;
  await openDialog(InstallDialog, { lack, oninstall: (files) => (installing = attempt(() => install(files))) });
  return (await installing) ?? false;
}

/** A file that fails is reported, and does not stop the rest. */
async function install(files: FileRef[]): Promise<boolean> {
  const installed: InstalledMetrics[] = [];
  for (const file of files.length > 0 ? files : [undefined]) {
    try {
      const one = await runTask('Installing metric sets', (options) =>
        call('install_metrics', { file: file?.id }, options),
      );
      if (!one) break;
      installed.push(one);
    } catch (error) {
      reportError(error);
    }
  }
  if (installed.length === 0) return false;
  const sets = installed.reduce((sum, one) => sum + one.sets, 0);
  const platforms = new Set(installed.flatMap((one) => one.platforms));
  toast(`Installed ${formatCount(sets, 'set')} for ${formatCount(platforms.size, 'platform')}`);
  await recorder.findDevices();
  return true;
}
