import assert from 'node:assert/strict';
import { cpSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import {
  assertClose,
  assertNothingCollides,
  dragBetween,
  examinePlot,
  Home,
  isDrawn,
  nextFrames,
  numberIn,
  open,
  pointAt,
  post,
  runCommand,
  selectedTime,
  selectionOptions,
  selectTime,
  settled,
  showOnlyTracks,
  showPanel,
  showView,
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
    const canvas = page.getByRole('region', { name: 'Timeline' }).locator('canvas');
    assert.equal(await canvas.evaluate(({ width, clientWidth }) => width / clientWidth), 2);
  });

  await t.test('draws nothing under the figure of a scale', async () => {
    const row = track(page, 'GPU_MEMORY_BYTE_READ');
    const labelHeight = await row.locator('.scale').evaluate((label) => devicePixelRatio * label.offsetHeight);
    const colouredPixels = await examinePlot(
      row,
      ({ data, width }, labelHeight) =>
        data.subarray(0, 4 * width * labelHeight).filter((red, at) => at % 4 === 0 && Math.abs(red - data[at + 2]) > 40)
          .length,
      labelHeight,
    );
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
    await page.locator('[data-moving], [data-behind]').first().waitFor({ state: 'detached' });
    await nextFrames(page);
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

test('a large view that moves is a draft, which keeps its spike', async (t) => {
  const home = new Home();
  const file = home.record('game.oascope', { period: '100us' });
  plantSpike(file, 200);
  const { page } = await open(t, { home, files: [file], size: [1920, 1080], reducedMotion: 'no-preference' });
  await showOnlyTracks(page, [SPIKED_COUNTER, 'GPU_BUSY']);
  for (let press = 0; press < 9; press++) await page.keyboard.press('t');
  await settled(page);
  const picture = () => examinePlot(track(page, SPIKED_COUNTER), ({ data }) => data.reduce((sum, byte) => sum + byte));
  const atRest = await picture();

  // While the key is held the view does not rest, though it can go no further.
  await page.keyboard.down('s');
  await until('a draft', async () => (await picture()) !== atRest);
  await assertSpikeShows(page, home, file);
  await page.keyboard.up('s');
  await until('full detail', async () => (await picture()) === atRest);
});

test('a first look at a game, in a small window', async (t) => {
  const home = new Home();
  const file = home.record('game.oascope', { duration: '6s' });
  const { page } = await open(t, { home, files: [file], usualLayout: true, reducedMotion: 'no-preference' });
  await showView(page, 'Timeline');

  await t.test('gives the plots half of the window', async () => {
    const surface = await page.getByRole('region', { name: 'Timeline' }).locator('canvas').boundingBox();
    const ruler = await page.getByRole('group', { name: 'Time axis' }).boundingBox();
    const share = (surface.width * (surface.y + surface.height - ruler.y - ruler.height)) / (1280 * 720);
    assert.ok(share >= 0.5, `the plots have ${share} of it`);
  });

  await t.test('reads as the level that the command line gives', async () => {
    const row = track(page, 'GPU_BUSY');
    const inQuietSecond = [];
    for (let ns = 0.3e9; ns < 0.5e9; ns += 0.023e9) {
      await page.mouse.move(...(await pointAt(page, row, ns)));
      inQuietSecond.push(numberIn(await row.locator('[data-readout]').innerText()));
    }
    const { values } = home.json('report', file, '--from', '300ms', '--to', '500ms').rows[0];
    for (const level of inQuietSecond) assertClose(level, values.GPU_BUSY, 0.1);
    // Each frame falls to nothing, which a hedge would show as strong colour at half height.
    const strong = await examinePlot(row, ({ data, width, height }) => {
      const middle = data.subarray(4 * width * (height >> 1), 4 * width * ((height >> 1) + 1));
      return new Set(new Uint32Array(middle.slice().buffer)).size;
    });
    assert.ok(strong <= 6, `${strong} colours at half height`);
  });

  await t.test('asks nothing for the views that a zoom passes through', async () => {
    const asked = [];
    page.on('request', (request) => asked.push(request.postDataJSON()?.command));
    await page.keyboard.down('w');
    await until('a deep zoom', async () => (await lengthInView(page)) < 1e8);
    const whileMoving = asked.filter((command) => command === 'series' || command === 'zones');
    await page.keyboard.up('w');
    await settled(page);
    assert.deepEqual(whileMoving, []);
    assert.ok(asked.includes('series') && asked.includes('zones'));
  });

  await t.test('keeps each plot beside its name as the list scrolls', async () => {
    const client = page.getByRole('group', { name: 'sim-game: render', exact: true });
    await client.scrollIntoViewIfNeeded();
    await until('the client to be drawn', () => isDrawn(client));
  });

  await t.test('opens a folded panel by its tab', async () => {
    await showPanel(page, 'Counters');
    await page.getByRole('tabpanel', { name: 'Counters' }).waitFor();
  });
});

test('a capture opens with its copy and matrix engines, and without bookkeeping', async (t) => {
  const home = new Home();
  const table =
    'Kernel,GlobalInstanceId,GpuTime[ns],XVE_ACTIVE[%],ResultUncertainty[%],OverrunOccured\nscale,1,900,50,0,0\n';
  writeFileSync(home.path('kernels.csv'), table);
  const { url, stop } = await home.serve(
    home.record('run.oascope', { set: 'ComputeBasic', duration: '50ms' }),
    home.path('kernels.csv'),
  );
  t.after(() => stop());
  const [ofRun, ofTable] = (await post(url, 'captures', {})).map(({ presentation }) =>
    presentation.usual_tracks.flatMap(({ counters }) => counters),
  );
  assert.ok(
    ofRun.includes('COMMAND_PARSER_COPY_ENGINE_BUSY') && ofRun.includes('XVE_INST_EXECUTED_ALU2_ALL_UTILIZATION'),
  );
  assert.equal(ofTable[0], 'XVE_ACTIVE');
  assert.doesNotMatch(ofTable.join(), /GpuTime|Instance|Uncertainty|Overrun/);
});

test('many tabs keep their names, and runs of one name can be told apart', async (t) => {
  const home = new Home();
  const run = home.record('run.oascope', { duration: '50ms' });
  const folders = ['old', 'new', 'a', 'b', 'c', 'd', 'e', 'f'];
  for (const folder of folders) cpSync(run, home.path(`${folder}/run.oascope`));
  const { page } = await open(t, { home, files: folders.map((folder) => home.path(`${folder}/run.oascope`)) });
  const tabs = page.getByRole('navigation').getByRole('listitem');
  assert.deepEqual(
    (await tabs.allInnerTexts()).map((text) => text.split(/\s+/).slice(0, 2).join(' ')),
    folders.map((folder) => `run.oascope ${folder}`),
  );
  await page.getByRole('button', { name: 'All tabs' }).click();
  await page.getByRole('menuitemcheckbox', { name: 'f · run.oascope' }).click();
  await tabs.last().locator('[aria-current=true]').waitFor();
  await assertNothingCollides(page);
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
