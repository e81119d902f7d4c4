// Every view of the workbench, each reached as a user would. The screenshots and the checks of layout share this tour.

import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { settled } from './app.js';
import { openFile, runCommand, selectHitch, showAllCounters, showView, showZones, track } from './workbench.js';

const TABLE = `Dispatch_Id,Kernel_Name,SQ_WAVES,TCC_HIT,TCC_MISS
0,fill,4096,120,3900
1,scale,8192,5200,2800
2,reduce,1024,900,110
3,scale,8192,5150,2850
`;

const DIALOGS = {
  recording: 'Choose what to record',
  'set-picker': 'Browse metric sets',
  'own-counters': 'Define your own counters',
  session: 'Save or pack session',
  thresholds: 'Set bottleneck thresholds',
  export: 'Export…',
  launch: 'Launch a program',
};

/** Records what the tour needs, and returns the files to serve. */
export function recordForTour(home) {
  writeFileSync(home.path('kernels.csv'), TABLE);
  writeFileSync(home.path('notes.txt'), 'Not a capture.\n');
  return [
    home.record('game.oascope', { duration: '2s', period: '250us' }),
    home.record('streaming.oascope', { workload: 'memory-bound' }),
  ];
}

/** Calls `visit` with the name of each view while it is on screen. */
export async function tour({ page, home }, visit) {
  const stopAt = async (name) => {
    await settled(page);
    await visit(name);
  };
  const dialog = async (name, open) => {
    await open();
    await page.getByRole('dialog').waitFor();
    await stopAt(name);
    await page.keyboard.press('Escape');
  };
  const closeTab = () => runCommand(page, 'Close tab');

  await showView(page, 'Summary');
  await stopAt('summary');
  await showView(page, 'Timeline');
  await stopAt('timeline');
  await showZones(page, 'Names');
  await stopAt('zone-names');
  await page
    .getByRole('button', { name: /^Show only / })
    .nth(1)
    .click();
  await page.getByTitle('List each one').nth(1).click();
  await settled(page);
  await page.getByRole('grid', { name: 'Zones' }).getByRole('row').nth(1).click();
  await stopAt('zone-filter');
  await page.getByRole('button', { name: 'All names' }).click();
  await page.getByRole('button', { name: 'Show everything' }).first().click();
  await page.keyboard.press('Escape');
  await selectHitch(page);
  for (const group of ['Details', 'Inspector']) {
    const tabs = page.getByRole('tablist', { name: group }).getByRole('tab');
    for (const tab of await tabs.all()) {
      await tab.click();
      await stopAt(
        `${group} ${await tab.innerText()}`
          .toLowerCase()
          .replace(/\s+\d+$/, '')
          .replace(/\s+/g, '-'),
      );
    }
    await tabs.first().click();
  }

  await dialog('track-menu', () => track(page, 'GPU_BUSY').click({ button: 'right' }));
  await dialog('file-menu', () => page.getByRole('button', { name: 'File', exact: true }).click());
  await dialog('palette', () => page.keyboard.press('Control+k'));
  await dialog('keys', () => page.keyboard.press('?'));
  await dialog('marker', () => page.keyboard.press('m'));

  for (const [name, command] of Object.entries(DIALOGS)) await dialog(name, () => runCommand(page, command));

  await runCommand(page, 'Compare captures');
  await page.getByRole('region', { name: 'Why' }).waitFor();
  await stopAt('compare');
  await showAllCounters(page);
  await stopAt('compare-counters');
  await closeTab();
  await runCommand(page, 'Inspect and compare registers');
  await page.getByRole('button', { name: 'Compare with…' }).click();
  await page.getByLabel('Other set').selectOption('ComputeBasic');
  await stopAt('register-diff');
  await page.getByRole('group', { name: 'List', exact: true }).getByText('Counters').click();
  await page.getByRole('grid', { name: 'Counters of the set' }).getByRole('row').nth(2).click();
  await stopAt('counter-diff');
  await closeTab();

  await openFile(page, home.path('kernels.csv'));
  await showZones(page);
  await stopAt('table');
  await showView(page, 'Summary');
  await stopAt('table-summary');
  await dialog('name-gpu', () => runCommand(page, 'Name the GPU'));
  for (let open = await page.getByRole('navigation').getByRole('listitem').count(); open > 0; open--) await closeTab();
  await stopAt('first-screen');
  await openFile(page, home.path('notes.txt'));
  assert.doesNotMatch(await page.getByRole('alert').innerText(), /scratch/);
  await stopAt('failure');
}
