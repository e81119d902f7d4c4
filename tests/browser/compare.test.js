import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  assertClose,
  Home,
  numberIn,
  open,
  post,
  runCommand,
  selectTime,
  settled,
  showAllCounters,
  tableRows,
  until,
  withRecordingField,
} from './harness.js';

const button = (page, name) => page.getByRole('button', { name, exact: true });

async function type(page, label, text) {
  await page.getByLabel(label).fill(text);
  await page.getByLabel(label).blur();
  await settled(page);
}

async function record({ page, url }, workload, start) {
  await withRecordingField(page, 'Workload', (field) => field.selectOption(workload));
  await button(page, start).click();
  await button(page, 'Stop').waitFor();
  const isLongEnough = ({ live, duration_ns }) => live && duration_ns > 700e6;
  await until('more than the 500 ms that are compared', async () =>
    (await post(url, 'captures', {})).some(isLongEnough),
  );
  await button(page, 'Stop').click();
  await button(page, 'Record').waitFor();
}

/** Everything that the page says or draws. */
async function picture(page) {
  await page.locator('[data-lane] [data-side=B]').waitFor({ state: 'attached' });
  await settled(page);
  const all = (selector, read) => page.getByRole('main').locator(selector).evaluateAll(read);
  return {
    rows: await tableRows(page, 'Changes'),
    fields: await all('input:not([role=searchbox])', (inputs) => inputs.map((input) => [input.value, input.checked])),
    filters: await all('select[aria-label^=Filter]', (lists) => lists.map((list) => list.selectedOptions[0].label)),
    counter: await page.getByRole('img', { name: /over time$/ }).getAttribute('aria-label'),
    lanes: await page.locator('[data-lane]').count(),
    curves: await all('[data-side]', (paths) => paths.map((path) => path.getAttribute('d'))),
  };
}

test('two recordings are compared, saved as a session, and found as they were after a restart', async (t) => {
  const first = await open(t, { size: [1440, 900] });
  const { page, home } = first;
  await button(page, 'Compare').click();
  await record(first, 'game', 'Record the baseline');
  await record(first, 'memory-bound', 'Record the candidate');

  await type(page, 'Warm-up in milliseconds', '50');
  await type(page, 'End of Baseline A', '500');
  await showAllCounters(page);
  await page.getByLabel('Only changes').check();
  await page.getByRole('grid', { name: 'Changes' }).getByRole('row').nth(3).click();
  await page.getByText('Stacked').click();
  await type(page, 'Shift of Candidate B', '12.5');
  const before = await picture(page);
  assert.equal(before.lanes, 2);
  assert.ok(before.rows.length > 5);

  await runCommand(page, 'Save or pack session');
  await page.getByLabel('Name').waitFor();
  await until('both roles', async () => (await page.getByLabel(/^Role of/).count()) === 2);
  assert.deepEqual(
    await page.getByLabel(/^Role of/).evaluateAll((lists) => lists.map((list) => list.selectedOptions[0].label)),
    ['Baseline', 'Candidate'],
  );
  await page.getByLabel('Name').fill('Streaming');
  await page.keyboard.press('Enter');
  const saved = await page.getByText(/^Saved the session to /).textContent();
  await first.stop();

  const second = await open(t, { home, files: [saved.replace('Saved the session to ', '').trim()], size: [1440, 900] });
  assert.deepEqual(await picture(second.page), before);
});

test('the table agrees with the command line, for candidates and for ranges', async (t) => {
  const home = new Home();
  const files = [
    home.record('a.oascope', { duration: '500ms' }),
    home.record('b.oascope', { duration: '500ms', workload: 'shader-bound' }),
    home.record('c.oascope', { duration: '500ms', workload: 'idle', set: 'ComputeBasic' }),
  ];
  const { page } = await open(t, { home, files });
  const stall = (...args) => home.json('compare', ...args, '--counters', 'XVE_STALL').counters[0];
  const shownStall = async () => {
    await type(page, 'Find a counter', 'XVE_STALL');
    return (await tableRows(page, 'Changes'))[0].map((cell) => cell.replace('−', '-'));
  };

  await button(page, 'Compare').click();
  await page.getByRole('contentinfo').getByText('3 captures open').waitFor();
  await showAllCounters(page);
  const [[leader, , , change]] = await tableRows(page, 'Changes');
  assert.match(leader, /^(XVE|GPU) /);
  assert.notEqual(change, '−100 %');

  await button(page, 'Add a candidate…').click();
  await page.getByRole('menuitem', { name: 'c.oascope' }).click();
  await page.getByRole('button', { name: /^\d+ more$/ }).click();
  await page.getByText('RenderBasic against ComputeBasic').waitFor();
  const [, baseline, ofB, , ofC] = await shownStall();
  assertClose(numberIn(baseline), stall(files[0], files[1]).baseline, 0.01);
  assertClose(numberIn(ofB), stall(files[0], files[1]).change_percent, 0.01);
  assertClose(numberIn(ofC), stall(files[0], files[2]).change_percent, 0.01);

  await page.getByRole('tab', { name: 'Device, set and registers' }).click();
  await until('the registers to differ', async () =>
    (await tableRows(page, 'Differences')).some(
      ([name, a, b, c]) => name === 'Registers' && a === b && /differences/.test(c),
    ),
  );

  await page.getByRole('button', { name: /^a.oascope/ }).click();
  await selectTime(page, 50e6, 200e6);
  await page.keyboard.press('Shift+B');
  await selectTime(page, 300e6, 450e6);
  await page.keyboard.press('Shift+C');
  const rangeOf = async (side) => {
    const ends = ['Start', 'End'].map((end) => page.getByLabel(`${end} of ${side}`).inputValue());
    return (await Promise.all(ends)).map((ms) => `${ms}ms`).join('..');
  };
  const ranges = ['--baseline-range', await rangeOf('Baseline A'), '--candidate-range', await rangeOf('Candidate D')];
  assertClose(numberIn((await shownStall())[6]), stall(files[0], files[0], ...ranges).change_percent, 0.05);
});

test('the page opens on the headline and its reasons, in the order of the command line', async (t) => {
  const home = new Home();
  const record = (name, ...options) => {
    home.run(
      'record',
      '--device=sim:ptl',
      '--unpaced',
      '--uncapped',
      '--duration=1s',
      '-o',
      home.path(name),
      ...options,
    );
    return home.path(name);
  };
  const files = [record('a.oascope'), record('b.oascope', '--longer-pass=Post-processing=900%')];
  const { page } = await open(t, { home, files });
  await button(page, 'Compare').click();
  await type(page, 'Warm-up in milliseconds', '100');

  const { headline, zones, leading_counters, counters } = home.json('compare', ...files, '--warm-up', '100ms');
  await page.getByRole('heading', { name: headline.sentence }).waitFor();
  const why = page.getByRole('region', { name: 'Why' });
  await why.getByText('after 100.0 ms of warm-up').first().waitFor();
  assert.deepEqual(await why.getByRole('heading').allInnerTexts(), [
    'What accounts for it',
    'The limit moved',
    'Counters that differ most',
  ]);
  const namesIn = (name) => why.getByRole('table', { name }).locator('td:first-child').allInnerTexts();
  assert.deepEqual([await namesIn('What accounts for it'), zones[0].name], [['Post-processing'], 'Post-processing']);
  const names = leading_counters.map((leader) => counters.find(({ symbol }) => symbol === leader).name);
  assert.deepEqual(await namesIn('Counters that differ most'), names);

  await why.getByText(/^Other passes and kernels/).click();
  await why.getByRole('cell', { name: 'Lighting' }).waitFor();
  await why.getByRole('button', { name: names[1], exact: true }).click();
  await page.getByRole('img', { name: `${names[1]} over time` }).waitFor();
});
