// What the user has typed, compared and packed stays as they left it.

import assert from 'node:assert/strict';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import {
  addMarker,
  assertAccessible,
  assertNothingCollides,
  Home,
  markerNotes,
  open,
  post,
  root,
  runCommand,
  settled,
  showAllCounters,
  tableRows,
  track,
  until,
} from './harness.js';

const button = (page, name) => page.getByRole('button', { name, exact: true });
const clickAway = (page) => page.mouse.click(3, 300);
const notes = (page) => page.getByRole('textbox', { name: 'Notes', exact: true });

/** The first release's session of two repeats against a third run, in a home where it can be saved. */
async function openSample(t) {
  const home = new Home();
  for (const name of ['compared.oasession', 'before-1.csv', 'before-2.csv', 'after.csv'])
    copyFileSync(join(root, 'tests/samples/app-v1', name), home.path(name));
  const path = home.path('compared.oasession');
  return { ...(await open(t, { home, files: [path], size: [1440, 900] })), path };
}

/** Each side as its captures and the ends of its range. */
async function sidesShown(page) {
  await settled(page);
  const describe = (card) => [
    ...[...card.querySelectorAll('select[aria-label^=Capture]')].map((list) => list.selectedOptions[0].label),
    ...[...card.querySelectorAll('input')].map((input) => input.value),
  ];
  const cards = await page.getByRole('region', { name: /^(Baseline|Candidate) / }).all();
  return Promise.all(cards.map(async (card) => (await card.evaluate(describe)).join()));
}

const [BEFORE, AFTER] = ['before-1.csv,before-2.csv,,10', 'after.csv,2,'];

async function save(page) {
  const saved = page.waitForResponse((response) => response.request().postData()?.includes('"save_session"'));
  await button(page, 'Save').click();
  await saved;
}

async function openRecent(page, name) {
  await button(page, 'File').click();
  await page.getByRole('menuitem', { name }).click();
}

test('a comparison has one truth, over reloads, swapped roles and closed tabs', async (t) => {
  const { page, path, home } = await openSample(t);
  const stored = () => JSON.parse(readFileSync(path)).comparison;

  await t.test('the session of the first release opens whole', async () => {
    await showAllCounters(page);
    assert.deepEqual(await sidesShown(page), [BEFORE, AFTER]);
    assert.equal(await page.getByLabel('Warm-up in milliseconds').inputValue(), '1');
    assert.ok(await page.getByLabel('Only changes').isChecked());
  });

  await t.test('a reload changes nothing that is then saved', async () => {
    await page.keyboard.press('Control+Shift+S');
    await save(page);
    const text = readFileSync(path, 'utf8');
    assert.deepEqual([stored().per, stored().sides.map(({ runs }) => runs.length)], ['run', [2, 1]]);
    await page.reload();
    await page.getByRole('grid', { name: 'Changes' }).waitFor();
    await page.keyboard.press('Control+Shift+S');
    await save(page);
    assert.equal(readFileSync(path, 'utf8'), text);
  });

  await t.test('roles that are swapped in the dialog take their ranges along', async (t) => {
    await page.keyboard.press('Control+Shift+S');
    for (const [name, label] of [
      ['after', 'Baseline'],
      ['before-1', 'Candidate'],
      ['before-2', 'Candidate'],
    ])
      await page.getByLabel(`Role of ${name}.csv`).selectOption({ label });
    await save(page);
    assert.deepEqual(await sidesShown(page), [AFTER, BEFORE]);
    const again = await open(t, { home, files: [path], size: [1440, 900] });
    await again.page.getByRole('grid', { name: 'Changes' }).waitFor();
    assert.deepEqual(await sidesShown(again.page), [AFTER, BEFORE]);
  });

  await t.test('without its baseline, the rest stands and the hole shows', async () => {
    const rows = await tableRows(page, 'Changes');
    await button(page, 'Close after.csv').click();
    await page.getByText('after.csv is not open').waitFor();
    await page.getByText('The baseline is missing').waitFor();
    assert.deepEqual(await sidesShown(page), ['2,', BEFORE]);
    await assertAccessible(page, 'hole');
    await assertNothingCollides(page, 'hole');
    await openRecent(page, 'after.csv');
    await track(page, 'Busy').waitFor();
    await page.getByRole('navigation').getByRole('button', { name: 'Compare', exact: true }).click();
    await page.getByRole('grid', { name: 'Changes' }).waitFor();
    assert.deepEqual([await sidesShown(page), await tableRows(page, 'Changes')], [[AFTER, BEFORE], rows]);
  });

  await t.test('a ninth side is refused', async () => {
    for (let count = 2; count < 8; count++) {
      await button(page, 'Add a candidate…').click();
      await page.getByRole('menuitem', { name: 'after.csv' }).click();
    }
    const eight = await sidesShown(page);
    await button(page, 'before-1.csv').click();
    await page.keyboard.press('Shift+C');
    await page.getByText('at most 8 sides').waitFor();
    await page.keyboard.press('c');
    assert.deepEqual([eight.length, await sidesShown(page)], [8, eight]);
  });
});

test('opening or closing a session asks about newer notes and markers', async (t) => {
  const { page, path } = await openSample(t);
  await button(page, 'before-1.csv').click();
  await addMarker(page, 'newer');
  await page.keyboard.press('Control+Shift+S');
  await notes(page).fill('Typed since');
  await clickAway(page);

  await openRecent(page, 'compared.oasession');
  await page.getByRole('dialog', { name: 'Save the session?' }).waitFor();
  await button(page, 'Cancel').click();
  await page.keyboard.press('Control+Shift+S');
  assert.equal(await notes(page).inputValue(), 'Typed since');
  await button(page, 'Done').click();

  await openRecent(page, 'compared.oasession');
  await button(page, 'Discard').click();
  await page.getByRole('dialog', { name: 'Keep the newer markers?' }).getByText('“newer”').waitFor();
  await button(page, 'Keep').click();
  await page.getByRole('region', { name: 'Why' }).waitFor();
  await button(page, 'before-1.csv').click();
  await until('both markers', async () => (await markerNotes(page)).join() === 'newer,slow');

  await page.keyboard.press('Control+Shift+S');
  assert.equal(await notes(page).inputValue(), 'Two runs against one');
  await notes(page).fill('Last words');
  await page.keyboard.press('Escape');
  await runCommand(page, 'Close session');
  await button(page, 'Save…').click();
  await page.getByText('No capture open').waitFor();
  assert.equal(JSON.parse(readFileSync(path)).notes, 'Last words');
});

test('typed notes and formulas outlast a click beside them, and a pack takes its counter along', async (t) => {
  const home = new Home();
  writeFileSync(home.path('run.csv'), 'start_ns,end_ns,Busy[%]\n0,1000,10\n1000,2000,30\n');
  const { page, url } = await open(t, { home, files: [home.path('run.csv')] });
  await page.keyboard.press('m');
  await page.getByRole('textbox', { name: 'Note' }).fill('half a thought');
  await clickAway(page);
  await until('the marker', async () => (await markerNotes(page)).join() === 'half a thought');

  await post(url, 'save_user_counter', { counter: { symbol: 'Twice', formula: '2 * Busy', unit: 'percent' } });
  const formula = page.getByLabel('Formula', { exact: true });
  await page.keyboard.press('u');
  await page.getByLabel('Symbol').fill('More');
  await page.getByLabel('Unit').selectOption('percent');
  await formula.fill('Twice + 1');
  await clickAway(page);
  await page.keyboard.press('u');
  assert.equal(await formula.inputValue(), 'Twice + 1');
  await button(page, 'Twice').click();
  await page.getByRole('dialog', { name: 'Discard your changes?' }).getByRole('button', { name: 'Cancel' }).click();
  await button(page, 'Save').click();
  await track(page, 'More').getByText('41.0 %').waitFor();

  await page.keyboard.press('u');
  await button(page, 'Twice').click();
  await button(page, 'Delete').click();
  const question = page.getByRole('dialog', { name: 'Delete this counter?' });
  await question.getByText('It is used by More').waitFor();
  await question.getByRole('button', { name: 'Cancel' }).click();
  await page.getByLabel('Symbol').fill('Double');
  await button(page, 'Save').click();
  await track(page, 'Double').waitFor();
  await track(page, 'More').getByText('41.0 %').waitFor();

  await page.keyboard.press('Control+Shift+S');
  await notes(page).fill('Look at More');
  const downloading = page.waitForEvent('download');
  await button(page, 'Pack into one file…').click();
  const colleague = new Home();
  await (await downloading).saveAs(colleague.path('run.oapack'));
  const theirs = (await open(t, { home: colleague, files: [colleague.path('run.oapack')] })).page;
  await track(theirs, 'More').getByText('41.0 %').waitFor();
  await theirs.getByRole('region', { name: 'About this session' }).getByText('Look at More').waitFor();
  await assertAccessible(theirs, 'notes');
});
