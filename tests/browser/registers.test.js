// Registers, and the raw reports that they program.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import {
  assertAccessible,
  assertNothingCollides,
  Home,
  open,
  settled,
  showPanel,
  tableRows,
  track,
} from './harness.js';

const home = new Home();
const grid = (page, name) => page.getByRole('grid', { name, exact: true });
const selectedRow = (page, name) => grid(page, name).getByRole('row', { selected: true });

async function checkLayout(page) {
  await settled(page);
  await assertAccessible(page);
  await assertNothingCollides(page);
}

function cutOffFigures(page) {
  return page
    .locator('[role=gridcell].numeric > span')
    .evaluateAll((cells) => cells.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.textContent));
}

test('on Xe3, counters and writes lead to each other', async (t) => {
  const { page } = await open(t, { home, files: [home.record('ptl.oascope', { duration: '50ms' })] });
  const button = (name) => page.getByRole('button', { name, exact: true });
  const details = page.getByRole('group', { name: 'Register details' });

  await t.test('from a value to the write that selects its event, and back', async () => {
    await track(page, 'XVE_ACTIVE').getByRole('button', { name: 'explain XVE Stall' }).click();
    await button('Registers').click();
    assert.match(await selectedRow(page, 'Counters of the set').innerText(), /XVE_STALL\s+PEC 20\s+0x00000606/);
    await checkLayout(page);
    await details.getByRole('button', { name: 'PES_20_PESL0' }).click();
    assert.match(await selectedRow(page, 'Register writes').innerText(), /0x000130A0.*PEC 20\s+XVE_STALL/s);
    await checkLayout(page);
    await details.getByRole('button', { name: 'XVE_STALL' }).click();
    assert.match(await selectedRow(page, 'Counters of the set').innerText(), /XVE_STALL/);
  });

  await t.test('a diff names the counters that changed, and downloads as the command line prints it', async () => {
    await button('Compare with…').click();
    await page.getByLabel('Other set').selectOption('ComputeBasic');
    await settled(page);
    assert.match(await selectedRow(page, 'Counters of the set').innerText(), /moved\s+XVE_STALL\s+PEC 20\s+PEC 23/);
    await checkLayout(page);
    for (const [list, by, format] of [
      ['Counters', 'counter', 'json'],
      ['Writes', 'write', 'csv'],
    ]) {
      await page.getByRole('group', { name: 'List', exact: true }).getByText(list).click();
      await button('Export the differences').click();
      const arriving = page.waitForEvent('download');
      await page.getByRole('menuitem', { name: format }).click();
      const options = ['--platform', 'ptl', '--versus', 'ComputeBasic', '--by', by, '--format', format];
      assert.equal(
        readFileSync(await (await arriving).path(), 'utf8'),
        home.run('registers', 'RenderBasic', ...options),
      );
    }
  });
});

test('a 64-bit figure is whole', async (t) => {
  const machine = new Home().boot('ptl,wrap_bits=56');
  machine.run('record', '--duration', '100ms', '-o', machine.path('long.oascope'));
  const { page } = await open(t, { home, files: [machine.path('long.oascope')] });
  await showPanel(page, 'Raw reports');
  await grid(page, 'Fields').press('End');
  await settled(page);
  assert.ok((await tableRows(page, 'Fields')).some(([, value]) => value.length > 24));
  assert.deepEqual(await cutOffFigures(page), []);
  await checkLayout(page);
});

test('raw reports end with the last, and mark all five bytes of a 40-bit counter', async (t) => {
  const file = home.record('tgl.oascope', { device: 'sim:tglgt2', duration: '20ms' });
  const { page } = await open(t, { home, files: [file] });
  await showPanel(page, 'Raw reports');
  await grid(page, 'Reports').press('End');
  const intervals = home.json('report', file, '--by', 'report', '--counters', 'GpuTime').rows.length;
  assert.match(await selectedRow(page, 'Reports').innerText(), new RegExp(`^${intervals}\\s.*end$`, 's'));

  // The top byte of A 3.
  await page.locator('.byte').nth(163).click();
  const [name, value] = await selectedRow(page, 'Fields').getByRole('gridcell').allInnerTexts();
  const bytes = (await page.locator('.byte.marked').allInnerTexts()).map((byte) => byte.trim());
  assert.deepEqual([name, bytes.length], ['A 3', 5]);
  assert.equal(BigInt(`0x${bytes.toReversed().join('')}`), BigInt(value.replaceAll(',', '')));
  await checkLayout(page);
});
