import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  assertClose,
  dragBetween,
  Home,
  isDrawn,
  nextFrames,
  open,
  pointAt,
  runCommand,
  selectedTime,
  selectionOptions,
  selectTime,
  settled,
  showOnlyTracks,
  timeInView,
  track,
  trackOrder,
  until,
  withholdReplies,
} from './harness.js';
import { assertSpikeShows, plantSpike, SPIKED_COUNTER } from './spike.js';

const lengthInView = async (page) => timeInView(page).then(({ fromNs, toNs }) => toNs - fromNs);

test('the timeline', async (t) => {
  const home = new Home();
  const file = home.record('game.oascope', { period: '100us' });
  plantSpike(file, 200);
  const { page } = await open(t, { home, files: [file], size: [1280, 860], deviceScaleFactor: 2 });
  const whole = await timeInView(page);

  await t.test('is sharp on a dense screen', async () => {
    const canvas = track(page, 'GPU_BUSY').locator('canvas');
    assert.equal(await canvas.evaluate(({ width, clientWidth }) => width / clientWidth), 2);
  });

  await t.test('draws nothing under the figure of a scale', async () => {
    const row = track(page, 'GPU_MEMORY_BYTE_READ');
    const colouredPixels = await row.locator('.scale').evaluate((label) => {
      const canvas = label.parentElement.querySelector('canvas');
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, devicePixelRatio * label.offsetHeight);
      return data.filter((red, at) => at % 4 === 0 && Math.abs(red - data[at + 2]) > 40).length;
    });
    assert.equal(colouredPixels, 0);
  });

  await t.test('zooms about the pointer, pans and fits', async () => {
    const point = await pointAt(page, track(page, 'GPU_BUSY'), 3e8);
    await page.mouse.move(...point);
    await page.keyboard.down('Control');
    await page.mouse.wheel(0, -100);
    await page.keyboard.up('Control');
    await until('the zoom', async () => (await lengthInView(page)) < whole.toNs);
    await page.keyboard.press('w');
    assertClose((await pointAt(page, track(page, 'GPU_BUSY'), 3e8))[0], point[0], 0.005);
    const before = await timeInView(page);
    await page.keyboard.press('d');
    assert.ok((await timeInView(page)).fromNs > before.fromNs);
    await page.keyboard.press('0');
    assert.deepEqual(await timeInView(page), whole);
  });

  await t.test('ignores keys that are typed into a field', async () => {
    await page.keyboard.press('/');
    await page.keyboard.type('wwd');
    assert.deepEqual(await timeInView(page), whole);
    await page.locator(':focus').fill('');
    await page.locator(':focus').blur();
  });

  await t.test('moves and stays drawn while no data comes', async () => {
    const release = await withholdReplies(page);
    for (const key of ['+', '+', '+', 'ArrowRight', 'ArrowRight']) await page.keyboard.press(key);
    assertClose(await lengthInView(page), whole.toNs / 8);
    await pointAt(page, track(page, 'GPU_BUSY'), 0);
    assert.ok(await isDrawn(track(page, 'GPU_BUSY')));
    await release();
    await page.keyboard.press('0');
  });

  await t.test('shows a spike one report wide when fully zoomed out, and goes to it', async () => {
    await showOnlyTracks(page, [SPIKED_COUNTER]);
    await assertSpikeShows(page, home, file);
    await page.keyboard.press('h');
    await selectedTime(page);
    const report = (...options) => home.json('report', file, '--counters', SPIKED_COUNTER, ...options).rows[0];
    assert.deepEqual(report(...(await selectionOptions(page))).values, report('--stats').max);
  });
});

test('on a slow machine a moving view is a draft, which keeps its spike', async (t) => {
  const home = new Home();
  const file = home.record('game.oascope', { period: '100us' });
  plantSpike(file, 200);
  const { page } = await open(t, { home, files: [file], reducedMotion: 'no-preference' });
  await showOnlyTracks(page, [SPIKED_COUNTER]);
  const whole = await timeInView(page);
  const pixelsAcross = () => track(page, SPIKED_COUNTER).locator('canvas').getAttribute('width').then(Number);
  const [fullPixels, axis] = [await pixelsAcross(), page.getByRole('group', { name: 'Time axis' })];
  const wholeText = await axis.innerText();
  // Every reading of the clock takes 20 ms, so drawing seems slow however quick it is.
  await page.evaluate(() => {
    let nowMs = performance.now();
    performance.now = () => (nowMs += 20);
  });

  await page.keyboard.down('w');
  await until('a draft', async () => (await pixelsAcross()) < fullPixels / 3);
  await page.keyboard.up('w');
  await settled(page);
  assert.equal(await pixelsAcross(), fullPixels);
  assert.notEqual(await axis.innerText(), wholeText);

  // While the key is held the view does not rest, though it can go no further.
  await page.keyboard.down('s');
  await until('the whole capture', async () => (await lengthInView(page)) === whole.toNs);
  for (let wait = 0; wait < 10; wait++) await nextFrames(page);
  assert.ok((await pixelsAcross()) < fullPixels / 3);
  await assertSpikeShows(page, home, file);
  await page.keyboard.up('s');
  await settled(page);
  assert.equal(await axis.innerText(), wholeText);
});

test('the app opens again as it was left', async (t) => {
  const home = new Home();
  const files = [home.record('game.oascope')];
  const size = [1280, 900];
  const first = await open(t, { home, files, size });
  const centreOf = async (locator) => {
    const { x, y, width, height } = await locator.boundingBox();
    return [x + width / 2, y + height / 2];
  };
  const nameOf = (symbol) => centreOf(track(first.page, symbol).locator('.name').first());
  const arrangement = async ({ page }) => ({
    theme: await page.locator('html').getAttribute('data-theme'),
    order: await trackOrder(page),
    window: await timeInView(page),
    selection: await selectedTime(page),
    timeline: await page.getByRole('region', { name: 'Timeline' }).boundingBox(),
    text: await page.getByRole('main').innerText(),
  });

  const { page } = first;
  await showOnlyTracks(page, ['GPU_BUSY', 'XVE_ACTIVE', 'XVE_STALL', 'L3_READ']);
  await dragBetween(page, await nameOf('XVE_STALL'), await nameOf('GPU_BUSY'));
  await track(page, 'L3_READ').getByRole('button', { name: 'Pin' }).click();
  assert.deepEqual(await trackOrder(page), ['L3_READ', 'GPU_BUSY', 'XVE_ACTIVE']);
  const splitter = await centreOf(page.getByRole('separator', { name: 'Height of the bottom panel' }));
  await dragBetween(page, splitter, [splitter[0], splitter[1] + 60]);
  await selectTime(page, 2e8, 4e8);
  await page.keyboard.press('f');
  await page.keyboard.press('m');
  await page.getByRole('textbox', { name: 'Note' }).fill('Level loads');
  await page.keyboard.press('Enter');
  await page.getByRole('tab', { name: 'GPU diagram' }).click();
  const saved = page.waitForResponse((response) => response.request().postData()?.includes('"appearance"'));
  await runCommand(page, 'Switch between light and dark');
  await saved;
  await page.mouse.move(0, 0);
  await settled(page);
  const before = await arrangement(first);
  assert.equal(before.theme, 'dark');
  assert.match(before.text, /Level loads/);
  const { hash } = new URL(page.url());
  assert.match(hash, /selection=/);
  await first.stop();

  const second = await open(t, { home, files, size });
  assert.deepEqual(await arrangement(second), before);

  await t.test('and an address leads back to a view', async () => {
    await second.page.keyboard.press('Escape');
    await second.page.keyboard.press('0');
    await until('the address to follow', () => !/window|selection/.test(second.page.url()));
    await second.page.goto(second.page.url().split('#')[0] + hash);
    assert.deepEqual(await selectedTime(second.page), before.selection);
  });
});
