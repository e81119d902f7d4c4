// No recording is destroyed, no disk is filled, and nothing private leaves.

import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { assertAccessible, assertNothingCollides, Home, open, settled, track, until } from './harness.js';

const buttonsOf = (page) => (name) => page.getByRole('button', { name, exact: true });

async function recordBriefly(page) {
  const button = buttonsOf(page);
  await page.keyboard.press('Control+Enter');
  await button('Stop').waitFor();
  await page
    .getByRole('contentinfo')
    .getByText(/\d\d\d reports/)
    .waitFor();
  await button('Stop').click();
  await button('Record').waitFor();
  await settled(page);
}

test('a recording stops before the disk is full, and can be discarded though nothing can be stored', async (t) => {
  const home = new Home().boot('ptl,disk_bytes=900000,disk_tells=1');
  const data = home.path('machine/small-disk/oascope');
  home.env.XDG_DATA_HOME = home.path('machine/small-disk');
  const { page } = await open(t, { home });
  const button = buttonsOf(page);
  await button('Record').first().click();
  await page.getByText(/The recording stopped\. The disk is nearly full/).waitFor();
  const [name] = readdirSync(`${data}/unsaved`);
  assert.ok(statSync(`${data}/unsaved/${name}`).size < 750_000);

  await settled(page);
  rmSync(`${data}/views`, { recursive: true, force: true });
  writeFileSync(`${data}/views`, '');
  await page.keyboard.press('Alt+w');
  await button('Discard').click();
  await until('the file to go', () => readdirSync(`${data}/unsaved`).length === 0);
});

test('a file that is replaced while it is open is noticed, and can be reloaded', async (t) => {
  const home = new Home();
  const file = home.record('run.oascope', { duration: '100ms' });
  const { page } = await open(t, { home, files: [file] });
  renameSync(home.record('next.oascope', { duration: '200ms', workload: 'idle' }), file);
  const notice = page.getByText('run.oascope has changed on disk.');
  await notice.waitFor();
  await assertNothingCollides(page);
  await assertAccessible(page);

  await buttonsOf(page)('Reload').click();
  await notice.waitFor({ state: 'detached' });
  const busy = home.json('report', file).rows[0].values.GPU_BUSY;
  await track(page, 'GPU_BUSY')
    .getByText(`${busy.toFixed(1)} %`)
    .waitFor();
});

test('a double click saves once, and the next recording has a name of its own', async (t) => {
  const { page, home } = await open(t);
  const downloads = [];
  page.on('download', (download) => downloads.push(download.suggestedFilename()));
  await recordBriefly(page);
  await buttonsOf(page)('Save…').dblclick();
  await page.getByText('Saved game-1.oascope').waitFor();
  await settled(page);
  assert.equal(await page.getByRole('alert').count(), 0);

  await page.keyboard.press('Alt+w');
  await page.getByRole('contentinfo').getByText('No capture open').waitFor();
  await recordBriefly(page);
  assert.deepEqual(readdirSync(home.path('data/oascope/unsaved')), ['game-2.oascope']);
  assert.deepEqual(downloads, ['game-1.oascope']);
});

test('an export has the other processes on the timeline only when they are asked for', async (t) => {
  const home = new Home();
  mkdirSync(home.path('private'));
  const file = home.record('private/run.oascope', { duration: '600ms' });
  // Without its label, the capture's clients are not known to be the profiled program.
  const label = '"game, seed 1"';
  writeFileSync(file, readFileSync(file, 'latin1').replace(label, 'null'.padEnd(label.length)), 'latin1');
  const { page } = await open(t, { home, files: [file] });
  const exported = async (includePrivate) => {
    await page.keyboard.press('Control+e');
    const dialog = page.getByRole('dialog', { name: /^Export/ });
    await dialog.getByRole('combobox', { name: 'Format', exact: true }).selectOption({ label: 'HTML report' });
    assert.equal(await dialog.getByLabel('Include private details').isChecked(), false);
    await dialog.getByLabel('Include private details').setChecked(includePrivate);
    const arriving = page.waitForEvent('download');
    await dialog.getByRole('button', { name: 'Export', exact: true }).click();
    const text = readFileSync(await (await arriving).path(), 'utf8');
    return ['Client_', '>Host<'].map((part) => text.includes(part));
  };
  assert.deepEqual(await exported(true), [true, true]);
  assert.deepEqual(await exported(false), [false, false]);
});
