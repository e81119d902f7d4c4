// The Summary, as a new user meets it.

import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { test } from 'node:test';
import {
  assertClose,
  Home,
  numberIn,
  open,
  runCommand,
  selectedTime,
  settled,
  showView,
  timeInView,
  until,
} from './harness.js';

const summary = (page) => page.getByRole('region', { name: 'Summary' });
const card = (page, name) => summary(page).getByRole('region', { name });
const verdict = (page) => summary(page).getByRole('heading', { level: 2 }).innerText();
const timeline = (page) => page.getByRole('region', { name: 'Timeline' });

test('a capture opens on the answer of the command line, and each part leads into the timeline', async (t) => {
  const home = new Home();
  const file = home.record('game.oascope', { duration: '2s' });
  const { page } = await open(t, { home, files: [file], usualLayout: true });
  const answer = home.json('analyze', file);
  assert.equal(await verdict(page), answer.verdict);

  await t.test('a pass', async () => {
    const row = card(page, 'Costliest passes').getByRole('row').nth(1);
    const [name, calls, mean] = await row.getByRole('cell').allInnerTexts();
    const truth = home.json('report', file, '--by', 'name').rows.find((row) => row.kind === 'pass');
    assert.deepEqual([name, Number(calls)], [truth.name, truth.count]);
    assertClose(numberIn(mean) * 1e9, truth.time_ns / truth.count);
    await row.getByRole('button').click();
    const { fromNs, toNs } = await timeInView(page);
    assertClose(toNs - fromNs, 5 * truth.longest_ns);
    await page.getByRole('button', { name: 'Show everything' }).first().waitFor();
  });

  await t.test('a unit, over the whole capture again', async () => {
    await showView(page, 'Summary');
    await card(page, 'Speed of light')
      .getByRole('button', { name: /^Memory/ })
      .click();
    await page.getByRole('tab', { name: 'Counter', exact: true, selected: true }).waitFor();
    await page.locator('[data-track=GPU_MEMORY_BYTE_READ]').waitFor();
    assert.equal(await page.getByRole('button', { name: 'Show everything' }).count(), 0);
    assert.equal((await timeInView(page)).fromNs, 0);
  });

  await t.test('a trend', async () => {
    await showView(page, 'Summary');
    const trend = card(page, 'Over time').getByRole('button', { name: /^Power/ });
    const [, inFull] = (await trend.getAttribute('title')).split(': ');
    assertClose(numberIn(inFull), home.json('report', file).rows[0].values.GpuPower, 1e-9);
    await trend.click();
    await page.locator('[data-track=GpuPower][data-focused]').waitFor();
  });

  await t.test('a hitch, to which a reload comes back', async () => {
    await page.keyboard.press('o');
    await card(page, 'Frames')
      .getByRole('button', { name: /hitch from Transfers/ })
      .click();
    const hitch = { fromNs: answer.hitches[0].start_ns, toNs: answer.hitches[0].end_ns };
    assert.deepEqual(await selectedTime(page), hitch);
    await until('the address to hold it', () => page.url().includes(`selection=${hitch.fromNs}`));
    await page.reload();
    assert.deepEqual(await selectedTime(page), hitch);
  });
});

test('a table opens on its kernels, and naming its GPU gives the verdict', async (t) => {
  const home = new Home();
  const file = home.path('copy.csv');
  const header = 'Kernel,GpuTime[ns],GPU_MEMORY_BYTE_READ[bytes],GPU_MEMORY_BYTE_WRITE[bytes]';
  writeFileSync(file, `${header}\ncopy,1000000,2e8,2e8\n`);
  const { page } = await open(t, { home, files: [file], usualLayout: true });
  assert.equal(await summary(page).getByRole('region').first().getAttribute('aria-label'), 'Costliest kernels');
  assert.equal(await verdict(page), home.json('analyze', file).verdict);

  await summary(page)
    .getByRole('button', { name: /Name the GPU/ })
    .click();
  await page.getByRole('combobox', { name: 'GPU', exact: true }).selectOption({ label: 'Arc B580' });
  await page.getByRole('button', { name: 'Done' }).click();
  const named = home.json('analyze', file, '--gpu', 'B580');
  assert.equal(named.findings[0].bottleneck, 'memory');
  await summary(page).getByRole('heading', { name: named.verdict }).waitFor();
  // 400 GB/s of the card's 456.
  assertClose(numberIn(await card(page, 'Speed of light').locator('strong').first().innerText()), 87.7, 0.01);
});

test('a recording opens on the timeline, and a program that ran unwatched ends on its Summary', async (t) => {
  const { page } = await open(t, { files: ['--', 'sleep', '0.3'], usualLayout: true });
  await page.getByRole('button', { name: 'Launch', exact: true }).first().click();
  await page.getByRole('dialog').getByRole('button', { name: 'Launch', exact: true }).click();
  await card(page, 'Speed of light').waitFor();
  await summary(page).getByRole('button', { name: 'Record all that the rules need' }).click();
  await page.getByRole('navigation').getByText('sleep-2').waitFor();
  await card(page, 'Speed of light').waitFor();
  await runCommand(page, 'Start recording');
  await timeline(page).waitFor();
  assert.equal(await page.getByRole('grid').count(), 0, 'the bottom panel is folded, as before the launch');
});

test('captures open on the timeline for whoever prefers that', async (t) => {
  const home = new Home();
  const files = [home.record('game.oascope', { duration: '100ms' })];
  const { page } = await open(t, { home, files, usualLayout: true });
  await summary(page).waitFor();
  await runCommand(page, 'Switch what captures open on');
  await settled(page);
  await page.reload();
  await timeline(page).waitFor();
});
