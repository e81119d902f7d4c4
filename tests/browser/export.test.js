import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import {
  assertAccessible,
  assertNothingCollides,
  Home,
  open,
  runCommand,
  selectionOptions,
  selectTime,
  settled,
  until,
} from './harness.js';

const home = new Home();
const game = home.record('game.oascope', { set: 'VectorEngineProfile', duration: '300ms' });
const slow = home.record('slow.oascope', { set: 'VectorEngineProfile', duration: '300ms', workload: 'memory-bound' });

async function openDialog(page) {
  await page.keyboard.press('Control+e');
  const dialog = page.getByRole('dialog', { name: /^Export/ });
  await dialog.waitFor();
  await settled(page);
  return dialog;
}

async function choose(dialog, choices) {
  for (const [name, label] of Object.entries(choices)) {
    await dialog.getByRole('combobox', { name, exact: true }).selectOption({ label });
  }
  await settled(dialog.page());
}

async function download(dialog) {
  const arriving = dialog.page().waitForEvent('download');
  await dialog.getByRole('button', { name: 'Export', exact: true }).click();
  const file = await arriving;
  return { name: file.suggestedFilename(), text: readFileSync(await file.path(), 'utf8') };
}

const previewSize = (dialog) =>
  dialog.getByRole('img', { name: /as it will be exported/ }).evaluate(async (image) => {
    await image.decode();
    return [image.naturalWidth, image.naturalHeight];
  });

/** Text that leaves its chart, or lies on other text. */
function misplacedText() {
  return [...document.querySelectorAll('svg')].flatMap((svg) => {
    const frame = svg.getBoundingClientRect();
    const boxes = [...svg.querySelectorAll('text')].map((text) => [
      text.textContent.trim(),
      text.getBoundingClientRect(),
    ]);
    const overlap = (a, b) =>
      Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
    return boxes.flatMap(([text, box], at) => {
      const outside =
        box.left < frame.left || box.right > frame.right || box.top < frame.top || box.bottom > frame.bottom;
      const covered = boxes.slice(0, at).filter(([, other]) => overlap(box, other));
      return [...(outside ? [`${text} is outside`] : []), ...covered.map(([other]) => `${text} is on ${other}`)];
    });
  });
}

test('the selection leaves as the rows that the program reports', async (t) => {
  const { page } = await open(t, { home, files: [game] });
  await selectTime(page, 50e6, 120e6);
  const expected = home.run('report', game, ...(await selectionOptions(page)), '--by', 'report', '--format', 'csv');
  const dialog = await openDialog(page);
  await choose(dialog, { Format: 'CSV', Counters: 'All that were measured' });
  const preview = await dialog.locator('pre').textContent();
  assert.ok(preview.split('\n').length > 20 && expected.startsWith(preview));
  await assertAccessible(page);
  await assertNothingCollides(page);
  assert.deepEqual(await download(dialog), { name: 'game.csv', text: expected });
});

test('the zones that a filter keeps leave as a row for each name', async (t) => {
  const { page } = await open(t, { home: new Home(), files: [game] });
  await page.getByRole('combobox', { name: 'Show only' }).selectOption({ label: 'Lighting' });
  const dialog = await openDialog(page);
  await choose(dialog, { Format: 'JSON', 'A row for': 'Each name of a zone' });
  const figures = ({ rows }) => rows.map((row) => [row.name, row.count, row.time_ns, row.values.XVE_ACTIVE]);
  const expected = figures(home.json('report', game, '--by', 'name', '--within', 'Lighting'));
  assert.equal(expected.length, 1);
  assert.deepEqual(figures(JSON.parse((await download(dialog)).text)), expected);
});

test('a chart is previewed, copied and saved at the chosen size', async (t) => {
  const { page } = await open(t, { home: new Home(), files: [game], colorScheme: 'dark' });
  await page.keyboard.press('m');
  await page.getByRole('textbox', { name: 'Note' }).fill('Level loads');
  await page.keyboard.press('Enter');
  const dialog = await openDialog(page);
  await choose(dialog, { Format: 'SVG chart', Size: 'Other…' });
  await dialog.getByLabel('Height in pixels').fill('20');
  await dialog.getByText('is too small for this chart').waitFor();
  await choose(dialog, { Size: 'Slide, 1920 × 1080' });
  assert.deepEqual(await previewSize(dialog), [1920, 1080]);
  await assertAccessible(page);
  await assertNothingCollides(page);

  await dialog.getByRole('button', { name: 'Copy as a picture' }).click();
  const copiedSize = async () => {
    const [item] = await navigator.clipboard.read();
    const image = item?.types.includes('image/png') && (await createImageBitmap(await item.getType('image/png')));
    return image && [image.width, image.height];
  };
  assert.deepEqual(await until('the picture to be copied', () => page.evaluate(copiedSize)), [1920, 1080]);

  await dialog.getByLabel('Title').fill('Frame <1>');
  const { text } = await download(dialog);
  for (const part of ['Frame &lt;1&gt;', 'Level loads', 'SIMULATED', 'fill="#14171C"']) {
    assert.ok(text.includes(part), part);
  }
});

test('a comparison leaves as a report', async (t) => {
  const { page } = await open(t, { home: new Home(), files: [game, slow] });
  await runCommand(page, 'Compare captures');
  await page.getByRole('region', { name: 'Why' }).waitFor();
  const dialog = await openDialog(page);
  await choose(dialog, { Format: 'HTML report' });
  const { name, text } = await download(dialog);
  assert.equal(name, 'comparison.html');
  const { counters } = home.json('compare', game, slow);
  const active = counters.find(({ symbol }) => symbol === 'XVE_ACTIVE');
  for (const value of [active.baseline, active.candidate]) assert.ok(text.includes(`title="${value}"`), `${value}`);
});

test('Chromium shows every chart and report, with nothing fetched and no text misplaced', async (t) => {
  const { page: app } = await open(t, { home });
  const context = await app.context().browser().newContext({ offline: true });
  t.after(() => context.close());
  const page = await context.newPage();
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  page.on('console', (message) => requests.push(message.text()));
  const show = async (name, ...options) => {
    home.run('export', game, '-o', home.path(name), ...options);
    const url = pathToFileURL(home.path(name)).href;
    await page.goto(url);
    assert.deepEqual(requests.splice(0), [url]);
    assert.ok((await page.locator('svg text').count()) > 10, `${options}`);
    assert.deepEqual(await page.evaluate(misplacedText), [], `${options}`);
  };

  for (const chart of [
    ['--chart', 'timeline'],
    ['--chart', 'histogram'],
    ['--chart', 'roofline'],
    ['--baseline', slow],
  ]) {
    for (const size of ['1200', '640x480']) await show('chart.svg', ...chart, '--size', size);
  }
  await show('comparison.html', '--baseline', slow, '--theme', 'dark');
  await assertAccessible(page);
  await show('report.html', '--title', '<img src=x>');
  await assertAccessible(page);
  assert.equal(await page.getByRole('heading', { level: 1 }).textContent(), '<img src=x> SIMULATED');

  const rows = page.getByRole('table').filter({ hasText: 'GpuCoreClocks' }).first().locator('tbody tr');
  const cells = await rows.evaluateAll((all) =>
    all.map(({ cells }) => [cells[0].textContent.split(' ').at(-1), Number(cells[1].title)]),
  );
  assert.deepEqual(Object.fromEntries(cells), home.json('report', game).rows[0].values);
  const titles = home.json('analyze', game).findings.map(({ title }) => title);
  assert.ok(titles.length > 0);
  assert.deepEqual(await page.locator('article h3').allTextContents(), titles);
});
