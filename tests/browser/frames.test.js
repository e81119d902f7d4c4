// Frame times and hitches, and other tools' traces. Each figure is checked against the command line.

import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import {
  assertClose,
  Home,
  numberIn,
  open,
  pointAt,
  runCommand,
  selectedTime,
  settled,
  showPanel,
  showZones,
  tableRows,
  until,
  zoneLines,
} from './harness.js';

const home = new Home();
const game = home.record('game.oascope', { duration: '6s', period: '2ms' });
const [frames] = home.json('report', game, '--by', 'frame', '--counters', 'GPU_BUSY').frames;
const rangeOf = ({ start_ns, end_ns }) => ({ fromNs: start_ns, toNs: end_ns });

test('the frames of the game', async (t) => {
  const { page } = await open(t, { home, files: [game], size: [1440, 900] });
  await showPanel(page, 'Frames');
  const figure = async (name) => numberIn(await page.locator(`dt:text-is("${name}") + dd`).innerText());

  await t.test('have the statistics and counts of the command line', async () => {
    assertClose(1e9 * (await figure('Median')), frames.median_ns);
    assertClose(1e9 * (await figure('99th percentile')), frames.percentile_99_ns);
    assert.equal(await figure('1 % low'), Number(frames.low_1_percent_fps.toFixed(1)));
    const { counters } = home.json('compare', game, game, '--per', 'frame');
    const [[name, shown]] = await tableRows(page, 'Counts per frame');
    assertClose(numberIn(shown), counters.find((counter) => counter.name === name).baseline);
  });

  await t.test('are held against the budget', async () => {
    await page.getByLabel('Frame budget').selectOption({ label: '240 fps, 4.2 ms' });
    await settled(page);
    assert.equal(await figure('Over budget'), frames.count);
    await page.getByLabel('Frame budget').selectOption({ label: '30 fps, 33.3 ms' });
    await settled(page);
    assert.equal(await figure('Over budget'), frames.hitches.length);
    await page.getByLabel('Frame budget').blur();
  });

  await t.test('have hitches to step through, which the track shows', async () => {
    assert.equal(frames.hitches.length, 2);
    for (const [key, hitch] of [
      ['n', 0],
      ['n', 1],
      ['Shift+N', 0],
    ]) {
      await page.keyboard.press(key);
      await settled(page);
      assert.deepEqual(await selectedTime(page), rangeOf(frames.hitches[hitch]));
      assert.equal((await tableRows(page, 'Hitches')).length, 2);
    }
    const [row, { start_ns, end_ns }] = [page.locator('[data-frame-times]'), frames.hitches[0]];
    await page.mouse.move(...(await pointAt(page, row, (start_ns + end_ns) / 2)));
    const reading = await row.locator('[data-readout]').innerText();
    assertClose(1e9 * numberIn(reading), end_ns - start_ns);
  });

  await t.test('are recorded again at the period that their passes need', async () => {
    await showZones(page, 'Names');
    const offer = page.getByRole('button', { name: /^Record again at/ });
    const advisedNs = 1e9 * numberIn(await offer.innerText());
    await offer.click();
    await page.getByRole('button', { name: 'Stop' }).waitFor();
    const status = page.getByRole('contentinfo');
    const period = await until('the period', async () => (await status.innerText()).match(/every (.*µs)/)?.[1]);
    assert.ok(Math.abs(Math.log2((1e9 * numberIn(period)) / advisedNs)) <= 0.5, period);
  });
});

test('a trace opens by itself, and joins a capture for good', async (t) => {
  const home = new Home();
  const capture = home.record('train.oascope');
  const [, unixNs] = readFileSync(capture, 'latin1').match(/"unix_ns":\s*(\d+)/);
  const kernel = (name, ms) => ({ ph: 'X', cat: 'kernel', name, pid: 0, tid: 0, ts: 1000 * ms, dur: 20_000 });
  const events = JSON.stringify([kernel('gemm', 300), kernel('softmax', 400), kernel('gemm', 500)]);
  const trace = home.path('torch.json');
  writeFileSync(trace, `{"baseTimeNanoseconds":${unixNs},"traceEvents":${events}}`);
  const { page } = await open(t, { home, files: [trace, capture], size: [1440, 1000] });
  const gemm = async () => (await zoneLines(page)).find(({ Name }) => Name.startsWith('gemm'));

  assert.deepEqual(await page.getByRole('tab').allInnerTexts(), ['Zones', 'Capture', 'Trace']);
  assert.deepEqual([(await gemm()).Calls, (await gemm()).Total], ['2', '40.00 ms']);

  await runCommand(page, 'Close tab');
  await settled(page);
  const choosing = page.waitForEvent('filechooser');
  await runCommand(page, 'Add zones from a trace');
  await (await choosing).setFiles(trace);
  await page.getByRole('navigation').getByText('train-zones').waitFor();
  await showZones(page, 'Names');
  assert.equal((await gemm()).Calls, '2');

  const downloading = page.waitForEvent('download');
  await page.keyboard.press('Control+s');
  await (await downloading).saveAs(home.path('both.oascope'));
  const rows = (...file) => home.json('report', ...file, '--by', 'name', '--counters', 'GPU_BUSY').rows;
  const counts = (...file) => rows(...file).map(({ name, count }) => [name, count]);
  assert.deepEqual(counts(home.path('both.oascope')), counts(capture, '--zones', trace));
});
