// What is typed, ticked or chosen is what the app uses.

import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import {
  assertAccessible,
  assertNothingCollides,
  Home,
  open,
  openFile,
  runCommand,
  selectedTime,
  selectionOptions,
  selectTime,
  settled,
} from './harness.js';

const table = (waves) => `Index,KernelName,BeginNs,EndNs,SQ_WAVES\n0,fill,1000,3000,${waves}\n`;

async function openThresholds(page) {
  await runCommand(page, 'Set bottleneck thresholds');
  await page.locator('input[name=peak_memory_gbps]').waitFor();
  await settled(page);
  return (name) => page.locator(`input[name=${name}]`);
}

test('a threshold field steps from its value, takes a decimal comma, and refuses what cannot be', async (t) => {
  const home = new Home();
  const { page } = await open(t, { home, files: [home.record('game.oascope', { duration: '100ms' })] });
  const field = await openThresholds(page);
  const [peak, done] = [field('peak_memory_gbps'), page.getByRole('button', { name: 'Done' })];
  assert.equal(await peak.getAttribute('placeholder'), '153.6');
  await peak.press('ArrowUp');
  assert.equal(await peak.inputValue(), '154.6');

  for (const [name, text, cure] of [
    ['idle_busy_percent', '500', 'Give 0 to 100.'],
    ['peak_memory_gbps', '0', 'Give more than 0.'],
    ['peak_memory_gbps', '1,024', 'Write 1024 or 1.024.'],
  ]) {
    await field(name).fill(text);
    await done.click();
    await page.getByText(cure).waitFor();
  }
  await assertNothingCollides(page);
  await assertAccessible(page);
  await field('idle_busy_percent').fill('');
  await peak.fill('');
  await peak.pressSequentially('136,5');
  await done.click();
  await openThresholds(page);
  assert.deepEqual([await peak.inputValue(), await field('idle_busy_percent').inputValue()], ['136.5', '']);
});

test('a peak typed for a table that names no GPU stays with that table', async (t) => {
  const home = new Home();
  const files = [64, 128].map((waves) => {
    mkdirSync(home.path(`${waves}`));
    writeFileSync(home.path(`${waves}/results.csv`), table(waves));
    return home.path(`${waves}/results.csv`);
  });
  const { page } = await open(t, { home, files });
  const peaks = [];
  for (const typed of ['900', '', '']) {
    const peak = (await openThresholds(page))('peak_memory_gbps');
    if (typed) await peak.fill(typed);
    peaks.push(await peak.inputValue());
    await page.getByRole('button', { name: 'Done' }).click();
    await page.keyboard.press(']');
    await settled(page);
  }
  assert.deepEqual(peaks, ['900', '', '900']);
});

test('a table that is chosen with its sysinfo file opens with it', async (t) => {
  const home = new Home();
  const files = [home.path('sysinfo.csv'), home.path('pmc_perf.csv')];
  writeFileSync(files[0], 'gpu_model,cu_per_gpu\nMI300X,304\n');
  writeFileSync(files[1], table(64));
  const { page } = await open(t, { home });
  await openFile(page, files);
  await page.getByRole('contentinfo').getByText('MI300X').waitFor();
  assert.equal(await page.getByRole('alert').count(), 0);
  assert.equal(await page.title(), 'pmc_perf.csv – oascope');
  await (await home.serve(...files)).stop();
});

test('the times of a selection are exact as shown and as copied, and can be typed', async (t) => {
  const home = new Home();
  const file = home.record('game.oascope', { duration: '2s' });
  const { page } = await open(t, { home, files: [file] });
  await selectTime(page, 0.3e9, 1.7e9);
  const [start, end] = ['Start', 'End'].map((edge) => page.getByLabel(`${edge} of the selection`));
  const { fromNs, toNs } = await selectedTime(page);
  const shown = [await start.inputValue(), await end.inputValue()];
  assert.deepEqual(shown, [`${fromNs / 1e9} s`, `${toNs / 1e9} s`]);
  await assertNothingCollides(page);
  await assertAccessible(page);

  await page.getByRole('button', { name: /^Copy the selection’s times/ }).click();
  await page.getByText(/^Copied --from/).waitFor();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  const expected = home.json('report', file, ...(await selectionOptions(page))).rows;
  assert.deepEqual(home.json('report', file, ...copied.split(' ')).rows, expected);
  assert.deepEqual(home.json('report', file, '--from', shown[0], '--to', shown[1]).rows, expected);

  await page.keyboard.press('Shift+V');
  await page.locator('#selection-start_ns:focus').waitFor();
  await page.keyboard.type('1,8');
  await page.keyboard.press('Tab');
  await page.keyboard.type('1900.000001ms');
  await page.keyboard.press('Enter');
  assert.deepEqual(await selectedTime(page), { fromNs: 1_800_000_000, toNs: 1_900_000_001 });
});

test('a counter that is found after several sets were chosen is recorded', async (t) => {
  const { page, home } = await open(t);
  const picker = page.getByRole('dialog', { name: 'Metric sets' });
  const search = async (text) => {
    await picker.getByRole('searchbox').fill(text);
    await settled(page);
  };
  await page.keyboard.press('Control+m');
  for (const set of ['RenderBasic', 'ComputeBasic']) {
    await search(set);
    await picker.getByLabel(`Rotate through ${set}`, { exact: true }).check();
  }
  await picker.getByRole('button', { name: 'Use these sets' }).click();
  await picker.waitFor({ state: 'detached' });

  await page.keyboard.press('Control+m');
  await search('XVE_STALL_BARRIER');
  await picker.getByRole('button', { name: 'Record', exact: true }).click();
  await page.locator('[data-track=XVE_STALL_BARRIER]').waitFor({ state: 'attached' });
  const sets = (await page.getByRole('contentinfo').getByText(' + ').innerText()).split(' + ');
  const holds = (set) => home.run('counters', set, '--platform', 'ptl').includes('XVE_STALL_BARRIER');
  assert.deepEqual(sets.map(holds), [false, false, true]);
});

test('a counter that the chip lacks cannot be ticked', async (t) => {
  const home = new Home();
  const counter = (symbol, mask) =>
    `<counter symbol_name="${symbol}" name="${symbol}" description="" data_type="uint64" units="events"
      semantic_type="event" equation="B 0 READ" availability="$SliceMask ${mask} AND" mdapi_group="GPU"/>`;
  mkdirSync(home.path('data/oascope/metrics'), { recursive: true });
  writeFileSync(
    home.path('data/oascope/metrics/oa-sklgt2.xml'),
    `<metrics><set symbol_name="Slices" name="Slices" chipset="SKLGT2"
      hw_config_guid="00000000-0000-0000-0000-000000000001">${counter('Zebra0', 1)}${counter('Zebra2', 4)}</set></metrics>`,
  );
  const { page } = await open(t, { home });
  await page.keyboard.press('Control+m');
  const picker = page.getByRole('dialog', { name: 'Metric sets' });
  await picker.getByLabel('Platform').selectOption({ label: await picker.getByText('(sklgt2)').textContent() });
  await picker.getByRole('searchbox').fill('Zebra');
  await settled(page);
  const disabled = (name) => picker.getByLabel(name).evaluateAll((boxes) => boxes.map((box) => box.disabled));
  assert.deepEqual(await disabled('Record Zebra0'), [false, false]);
  assert.deepEqual(await disabled('Record Zebra2'), [true, true]);
  await assertNothingCollides(page);
});
