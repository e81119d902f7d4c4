// Real measurements, read off the screen of the desktop window and of a browser.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import {
  assertClose,
  Home,
  numberIn,
  open,
  root,
  settled,
  showOnlyTracks,
  showZones,
  track,
  zoneLines,
} from '../browser/harness.js';
import { openWindow } from '../desktop/window.js';

const shared = process.env.OASCOPE_SHARED ?? join(root, '../shared');
const recording = join(shared, 'real/kaby-lake/divide-float16.record');
const expected = JSON.parse(readFileSync(recording.replace(/record$/, 'json')));
const FREQUENCY = '[data-track="AvgGpuCoreFrequency"] button.figure';

function homeWithMetrics() {
  const home = new Home();
  home.env.OASCOPE_METRICS = join(shared, expected.metrics);
  return home;
}

function check(shown) {
  assert.match(shown, /Hz$/);
  assertClose(numberIn(shown), expected.total.AvgGpuCoreFrequency, 5e-4);
  // Known apart from any decoder.
  assertClose(numberIn(shown), 1045e6, 1e-3);
}

test('the desktop window has a frequency track at 1,045 MHz', async (t) => {
  const window = await openWindow(t, homeWithMetrics(), [recording]);
  await window.text('[aria-label=Summary] h2');
  await window.clickButton('Timeline');
  check(await window.text(FREQUENCY, /\d/));
});

test('so has Chromium, through serve', async (t) => {
  const { page } = await open(t, { home: homeWithMetrics(), files: [recording] });
  check((await page.locator(FREQUENCY).filter({ hasText: /\d/ }).innerText()).trim());
});

test('Battlemage’s matrix utilisation is that of unitrace, and is shown as corrected', async (t) => {
  const symbol = 'XVE_INST_EXECUTED_ALU2_ALL_UTILIZATION';
  const { page } = await open(t, { home: new Home(), files: [join(shared, 'faults/recordings/bmg-matrix.record')] });
  await showOnlyTracks(page, [symbol]);
  await track(page, symbol).locator('button.figure').filter({ hasText: '69.8' }).click();
  await page.getByText('Published as PEC 24 READ $EuCoresTotalCount UDIV').waitFor();
  assert.match(await page.locator('strong[data-value]').innerText(), /^69\.80?\s%$/);
});

test('the Zones panel counts each dispatch of a real table', async (t) => {
  const { page } = await open(t, { files: [join(shared, 'real/tables/rocprofv3-mi350x.csv')] });
  await showZones(page);
  await page.getByRole('searchbox', { name: 'Search zones' }).fill('__amd_rocclr_copyBuffer');
  await settled(page);
  const { Calls, Total, Longest } = (await zoneLines(page)).find(({ Name }) => Name === '__amd_rocclr_copyBuffer');
  assert.deepEqual([Calls, Total, Longest], ['299', '545.4 µs', '3.998 µs']);
});
