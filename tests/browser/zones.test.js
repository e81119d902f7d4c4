// Zones on the timeline and in their panel. Each figure is checked against the command line or the file.

import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { post } from './app.js';
import {
  assertClose,
  examinePlot,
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
  timeInView,
  track,
  until,
  zoneLines,
} from './harness.js';

const home = new Home();
const game = home.record('game.oascope', { duration: '500ms', period: '100us' });

const reported = (...options) => home.json('report', game, '--counters', 'XVE_ACTIVE', ...options).rows;
const nsIn = (text) => 1e9 * numberIn(text);
const rangeOf = (row) => ({ fromNs: row.start_ns, toNs: row.end_ns });
const button = (page, name) => page.getByRole('button', { name, exact: true });
const filterBar = (page) => page.getByRole('status', { name: 'Filter' });
const activeShown = async (page) =>
  numberIn(await track(page, 'XVE_ACTIVE').getByRole('button', { name: 'explain XVE Active' }).innerText());

const names = reported('--by', 'name');
const pass = names.find(({ kind }) => kind === 'pass');
const instances = reported('--by', 'zone').filter(({ name }) => name === pass.name);
const longest = instances.reduce((a, b) => (b.time_ns > a.time_ns ? b : a));

test('the zones of the game', async (t) => {
  const { page } = await open(t, { home, files: [game], size: [1440, 1000] });
  await showZones(page, 'Names');

  await t.test('are summed up by name as the command line has them', async () => {
    const line = (await zoneLines(page))[names.indexOf(pass)];
    assert.ok(line.Name.startsWith(pass.name));
    assert.equal(numberIn(line.Calls), pass.count);
    assertClose(nsIn(line.Total), pass.time_ns);
    assertClose(nsIn(line.Mean), pass.time_ns / pass.count);
    assertClose(nsIn(line.Longest), longest.time_ns);
    assertClose(numberIn(line['Share of time']), (100 * pass.time_ns) / (await timeInView(page)).toNs, 0.02);
    assert.equal(numberIn(line['Own share']), Math.round(100 * pass.own_share));
    assert.equal(line['XVE Active'], `${pass.values.XVE_ACTIVE.toFixed(1)} %`);
  });

  await t.test('can be sorted', async () => {
    await button(page, 'Calls').click();
    assert.equal(numberIn((await zoneLines(page))[0].Calls), Math.max(...names.map(({ count }) => count)));
    await button(page, 'Total').click();
  });

  await t.test('lead to single ones, which stay listed while one is selected', async () => {
    await page.getByTitle('List each one').nth(names.indexOf(pass)).click();
    await settled(page);
    const grid = page.getByRole('grid', { name: 'Zones' });
    await grid.getByRole('row').nth(1).click();
    await settled(page);
    assert.deepEqual(await selectedTime(page), rangeOf(longest));
    assert.equal(await grid.getAttribute('aria-rowcount'), String(pass.count + 1));
    await button(page, 'All names').click();
  });

  await t.test('filter the view, and the keys then step through them', async () => {
    await button(page, `Show only ${pass.name}`).click();
    await page.keyboard.press(',');
    await settled(page);
    assert.deepEqual(await selectedTime(page), rangeOf(instances[instances.indexOf(longest) - 1]));
    await page.keyboard.press('Escape');
    await page.keyboard.press('0');
    await settled(page);
    assert.equal(await activeShown(page), Number(pass.values.XVE_ACTIVE.toFixed(1)));
  });

  await t.test('keep their filter in a link', async () => {
    await until('the address to follow', () => /zone=/.test(page.url()) && !/selection=/.test(page.url()));
    const address = page.url();
    await button(page, 'Show everything').click();
    await until('the address to follow again', () => !/zone=/.test(page.url()));
    await page.goto(address);
    await filterBar(page).getByText(pass.name).waitFor();
  });

  await t.test('keep their filter in a comparison', async () => {
    await runCommand(page, 'Use the selection as the baseline');
    await runCommand(page, 'Compare captures');
    const chosen = page.getByLabel('Filter 1 of Baseline A').locator('option:checked');
    assert.equal(await chosen.innerText(), pass.name);
    await runCommand(page, 'Close tab');
  });

  await t.test('can be filtered by a part of the name, in any letter case', async () => {
    const part = pass.name.slice(1, 4).toUpperCase();
    await page.getByRole('searchbox', { name: 'Search zones' }).fill(part);
    await button(page, 'Show only these').click();
    await settled(page);
    assert.equal(await activeShown(page), Number(reported('--within', part)[0].values.XVE_ACTIVE.toFixed(1)));
    await button(page, 'Show everything').click();
  });

  await t.test('are selected by a click on the timeline', async () => {
    const frame = reported('--by', 'frame').filter(({ process }) => process.pid === pass.process.pid)[5];
    const row = page.locator('[data-zones=frames]').filter({ hasText: String(pass.process.pid) });
    await page.mouse.click(...(await pointAt(page, row, (frame.start_ns + frame.end_ns) / 2)));
    assert.deepEqual(await selectedTime(page), rangeOf(frame));
  });
});

test('a stored view of a table, whose context is a kernel, opens filtered to that kernel', async (t) => {
  const file = home.path('waves.csv');
  writeFileSync(file, 'Kernel_Name,SQ_WAVES\nfill,100\nscale,20\nscale_rows,7\nscale,40\n');
  const { page, url } = await open(t, { files: [file] });
  const [{ id }] = await post(url, 'captures', {});
  await page.goto('about:blank');
  await post(url, 'set_view', { capture: id, view: { version: 1, context: 'scale' } });
  await page.goto(url);
  await filterBar(page).getByText('scale', { exact: true }).waitFor();
  await page
    .getByRole('row', { name: /^SQ_WAVES/ })
    .getByRole('button', { name: '60', exact: true })
    .waitFor();

  await showZones(page);
  const lines = await zoneLines(page);
  assert.deepEqual(Object.fromEntries(lines.map(({ Name, Calls }) => [Name, Calls])), {
    scale: '2',
    fill: '1',
    scale_rows: '1',
  });
  assert.equal(lines[0].Total, undefined, 'the table does not say how long its rows took');
});

/** Lets `answer` replace the result of a command, for what the simulator does not make. */
function amendReplies(page, answer) {
  return page.route('**/api', async (route) => {
    const { command, params } = route.request().postDataJSON();
    if (command !== 'captures' && command !== 'zones') return route.continue();
    const { result } = await (await route.fetch()).json();
    return route.fulfill({ json: { result: answer(command, params, result) ?? result } });
  });
}

const zonesOf = (kind, ...zones) => ({
  names: zones.map(({ name }) => ({ kind, name, short_name: name, process: null, key: '', facts: [] })),
  zones: zones.map((zone, name) => ({ row: 0, count: 1, ...zone, name })),
});

test('gaps are hatched across the tracks, and recorded markers stand on the ruler', async (t) => {
  const overlays = {
    gaps: zonesOf('gap', { name: 'Gap', start_ns: 1e8, end_ns: 2e8 }),
    markers: zonesOf('marker', { name: 'Level loads', start_ns: 3e8, end_ns: 3e8 }),
  };
  const added = Object.keys(overlays).map((id) => ({ id, name: id, role: id, process: null, rows: 1 }));
  const answer = (command, { track }, result) =>
    command === 'zones'
      ? overlays[track]
      : result.map((info) => ({ ...info, zone_tracks: [...added, ...info.zone_tracks] }));
  const { page } = await open(t, { files: [game], beforeLoad: (page) => amendReplies(page, answer) });

  // The top line of a plot lies above its scale, so only the backdrop is there.
  const isHatchedAt = (share) =>
    examinePlot(
      track(page, 'GPU_BUSY'),
      ({ data, width }, share) => {
        const first = 4 * Math.floor(width * share);
        return data.subarray(first, first + 4 * 12).every((value, at) => at % 4 === 3 || value < 255);
      },
      share,
    );
  await until('the gap to be drawn', () => isHatchedAt(0.3));
  assert.equal(await isHatchedAt(0.5), false);
  await showPanel(page, 'Capture');
  await page.getByRole('button', { name: /^Gap of 100(\.0)? ms at 100 ms/ }).waitFor();

  await showPanel(page, 'Markers');
  assert.equal((await tableRows(page, 'Markers'))[0][1], 'Level loads');
  await button(page, 'Marker: Level loads').click();
  await page.getByText('This marker is part of the recording').waitFor();
});

test('recycled context ids are offered as neither a total nor a filter', async (t) => {
  const answer = (command, _, result) =>
    command === 'captures'
      ? result.map((info) => ({
          ...info,
          context_ids_recycled: true,
          contexts: [],
          view: { version: 1, context: 128 },
        }))
      : null;
  const { page } = await open(t, { files: [game], beforeLoad: (page) => amendReplies(page, answer) });
  assert.equal(await filterBar(page).count(), 0);
  const offered = await page.getByRole('combobox', { name: 'Show only' }).locator('option').allInnerTexts();
  assert.ok(offered.includes(pass.name) && !offered.some((label) => /Context|Tag/.test(label)));
  await showZones(page);
  const groupings = page.getByRole('group', { name: 'Group zones by' }).getByRole('button');
  assert.deepEqual(await groupings.allInnerTexts(), ['Names', 'Frames', 'Processes']);
});
