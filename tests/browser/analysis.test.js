// Reading numbers off the workbench. Each is checked against the command line.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  assertClose,
  Home,
  numberIn,
  open,
  pointAt,
  selectedTime,
  selectHitch,
  selectionOptions,
  selectTime,
  settled,
  showPanel,
  showZones,
  tableRows,
  track,
  until,
  zoneLines,
} from './harness.js';

const home = new Home();
const game = home.record('game.oascope', { duration: '2s' });
const WRITE = 'GPU_MEMORY_BYTE_WRITE';

const reported = (...options) => home.json('report', game, ...options).rows;
const lengthOf = (row) => row.end_ns - row.start_ns;
const shownOnTrack = async (page, symbol, name) =>
  numberIn(
    await track(page, symbol)
      .getByRole('button', { name: `explain ${name}` })
      .innerText(),
  );

test('the game is analysed as the command line has it', async (t) => {
  const { page } = await open(t, { home, files: [game] });
  const spans = reported('--by', 'span', '--counters', 'GpuTime');
  const hitch = spans.reduce((a, b) => (lengthOf(b) > lengthOf(a) ? b : a));

  await t.test('the hitch is the longest span of the game', async () => {
    await selectHitch(page);
    assert.deepEqual(await selectedTime(page), { fromNs: hitch.start_ns, toNs: hitch.end_ns });
    assert.ok(lengthOf(hitch) > 2 * 16.7e6);
  });

  await t.test('a click on its span selects it too', async () => {
    await page.keyboard.press('Escape');
    const lane = page.locator('[data-zones=contexts]');
    await page.mouse.click(...(await pointAt(page, lane, hitch.start_ns + lengthOf(hitch) / 2)));
    await settled(page);
    assert.deepEqual(await selectedTime(page), { fromNs: hitch.start_ns, toNs: hitch.end_ns });
  });

  await t.test('the table has its exact counters', async () => {
    const [row] = reported(...(await selectionOptions(page)), '--counters', WRITE, '--stats');
    await page.getByRole('searchbox', { name: 'Filter counters' }).fill('memory byte write');
    await settled(page);
    const cells = (await tableRows(page, 'Counter values')).find(([name]) => name === 'GPU Memory Byte Write');
    const [value, rate, min, max] = cells.slice(2, 6).map(numberIn);
    assert.match(cells[2], /^[\d.]{5} [kMG]B$/);
    assertClose(value, row.values[WRITE]);
    const onHover = await page.getByRole('button', { name: cells[2], exact: true }).first().getAttribute('title');
    assert.equal(numberIn(onHover), row.values[WRITE]);
    assertClose(rate, (1e9 * row.values[WRITE]) / lengthOf(row));
    assertClose(min, row.min[WRITE]);
    assertClose(max, row.max[WRITE]);
    assertClose(await shownOnTrack(page, 'GPU_MEMORY_BYTE_READ', 'GPU Memory Byte Write'), rate);
    await page.getByRole('searchbox', { name: 'Filter counters' }).fill('');
  });

  await t.test('a copy has every counter, with all its digits, in a cell of its own', async () => {
    const [{ values }] = reported(...(await selectionOptions(page)));
    await page.getByRole('button', { name: 'Copy', exact: true }).click();
    const text = await until('the copy', () => page.evaluate(() => navigator.clipboard.readText()));
    const [header, ...lines] = text
      .trimEnd()
      .split('\n')
      .map((line) => line.split('\t'));
    const copied = new Map(lines.map((cells) => [cells[header.indexOf('Symbol')], cells[header.indexOf('Value')]]));
    assert.ok(lines.every((cells) => cells.length === header.length));
    assert.ok(Object.keys(values).length > 60);
    for (const [symbol, value] of Object.entries(values)) assert.equal(copied.get(symbol), String(value ?? ''), symbol);
  });

  await t.test('the diagram has its bandwidth and utilisation', async () => {
    const [row] = reported(...(await selectionOptions(page)));
    await showPanel(page, 'GPU diagram');
    const link = page.getByRole('group', { name: 'L3 and memory' }).getByRole('button', { name: 'Write' });
    assertClose(numberIn(await link.innerText()), (1e9 * row.values[WRITE]) / lengthOf(row));
    const copy = page.getByRole('region', { name: 'Engines', exact: true }).getByRole('button', { name: 'Copy' });
    assert.equal(await copy.innerText(), `${row.values.COMMAND_PARSER_COPY_ENGINE_BUSY.toFixed(1)} %`);
  });

  await t.test('a percentage leads to its raw deltas, and on to the reports that add up to them', async () => {
    await selectTime(page, hitch.end_ns + 6e6, hitch.end_ns + 11e6);
    const options = await selectionOptions(page);
    const { raw, value } = home.json('explain', game, 'XVE_STALL', ...options);
    assert.equal(value, reported(...options)[0].values.XVE_STALL);
    await track(page, 'XVE_ACTIVE').getByRole('button', { name: 'explain XVE Stall' }).click();
    await settled(page);
    assert.equal(await page.locator('[data-value]').innerText(), `${value.toFixed(1)} %`);

    const step = page.getByRole('list', { name: 'Steps' }).locator('[data-kind=raw]').first();
    const field = await step.getByRole('button').innerText();
    assert.ok(raw[field] > 0);
    assert.equal(numberIn(await step.locator('.figure').innerText()), raw[field]);

    await step.getByRole('button').click();
    await settled(page);
    const deltas = [];
    for (const report of await page
      .getByRole('grid', { name: 'Reports' })
      .locator('[role=rowgroup] [role=row]')
      .all()) {
      await report.click();
      // The report that ends the selection has none.
      deltas.push(numberIn((await tableRows(page, 'Fields')).find(([name]) => name === field)[2] || '0'));
    }
    assert.equal(
      deltas.reduce((sum, delta) => sum + delta),
      raw[field],
    );
  });

  await t.test('each context has its own values, and the view can be filtered to it', async () => {
    await page.keyboard.press('Escape');
    await showZones(page, 'Contexts');
    const row = reported('--by', 'context').find(({ context }) => context === hitch.context);
    const [{ Context: label, Total: time, Spans: count }] = await zoneLines(page);
    assertClose(1e9 * numberIn(time), row.values.GpuTime);
    assert.equal(numberIn(count), spans.filter(({ context }) => context === hitch.context).length);
    await page.getByRole('button', { name: `Show only ${label}` }).click();
    await settled(page);
    assert.equal(await shownOnTrack(page, 'XVE_ACTIVE', 'XVE Active'), Number(row.values.XVE_ACTIVE.toFixed(1)));
  });
});
