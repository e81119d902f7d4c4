import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  assertAccessible,
  assertClose,
  assertNothingCollides,
  Home,
  numberIn,
  open,
  pointAt,
  selectionOptions,
  settled,
  showPanel,
  tableRows,
  track,
  until,
} from './harness.js';

const titles = (page) => page.locator('[data-bottleneck] .title').allInnerTexts();
const firstFinding = (page) => page.locator('[data-bottleneck]').first();

test('a click on the lane gives the findings that the CLI gives, and evidence leads to its counter', async (t) => {
  const home = new Home();
  const file = home.record('game.oascope', { duration: '100ms' });
  const { page } = await open(t, { home, files: [file] });
  await showPanel(page, 'Findings');
  assert.deepEqual(
    await titles(page),
    home.json('analyze', file).findings.map(({ title }) => title),
  );
  await assertNothingCollides(page);
  await assertAccessible(page);

  const phase = home
    .json('analyze', file, '--phases=1000')
    .phases.find(({ title, start_ns }) => title === 'The vertex rate is the limit' && start_ns > 20e6);
  const lane = page.locator('[data-zones=bottlenecks]');
  const point = await pointAt(page, lane, (phase.start_ns + phase.end_ns) / 2);
  await page.mouse.move(...point);
  await page.mouse.click(...point);
  await settled(page);
  const [expected] = home.json('analyze', file, ...(await selectionOptions(page))).findings;
  assert.equal(expected.bottleneck, 'vertex');
  assert.equal((await titles(page))[0], expected.title);
  assert.equal(await firstFinding(page).locator('.cost').innerText(), expected.cost.text);
  const evidence = firstFinding(page).getByRole('list', { name: 'Evidence' });
  assertClose(numberIn(await evidence.locator('strong').innerText()), expected.evidence[0].value);
  assert.equal(
    await evidence.locator('.meter .value').evaluate((bar) => getComputedStyle(bar).backgroundColor),
    await firstFinding(page).evaluate((card) => getComputedStyle(card).borderLeftColor),
  );

  await evidence.getByTitle('Show and explain IA_VERTEX').click();
  await track(page, 'IA_VERTEX').waitFor();
  await page.getByRole('tabpanel', { name: 'Counter', exact: true }).waitFor();
});

test('a threshold that the user sets changes the findings and the roofline', async (t) => {
  const home = new Home();
  const file = home.record('stream.oascope', { workload: 'memory-bound', duration: '100ms' });
  const { page } = await open(t, { home, files: [file] });
  await showPanel(page, 'Findings');
  await showPanel(page, 'Roofline');
  assert.equal((await titles(page))[0], 'Memory bandwidth is the limit');
  await assertNothingCollides(page);
  await assertAccessible(page);

  await page.getByTitle('Change peak_memory_gbps').click();
  await page.locator('input[name=peak_memory_gbps]:focus').waitFor();
  await assertNothingCollides(page);
  await assertAccessible(page);
  await page.keyboard.type('400');
  await page.getByRole('button', { name: 'Done' }).click();
  await settled(page);

  const option = ['--param', 'peak_memory_gbps=400'];
  assert.equal((await titles(page))[0], home.json('analyze', file, ...option).findings[0].title);
  assert.notEqual((await titles(page))[0], 'Memory bandwidth is the limit');
  const { total } = home.json('analyze', file, '--roofline', ...option);
  const [[, intensity, , share]] = await tableRows(page, 'Roofline points');
  assertClose(numberIn(intensity), total.flops_per_byte);
  assert.equal(numberIn(share), Math.round(100 * total.share_of_roof));
  await page.getByText('· your setting').waitFor();
});

test('diagnosing measures the rules that one set cannot', async (t) => {
  const home = new Home();
  const { page } = await open(t, { home, files: [home.record('game.oascope', { duration: '100ms' })] });
  await showPanel(page, 'Findings');
  const lacking = page.getByRole('list', { name: 'Rules not measured' });
  await page.getByText('rules could not be judged').click();
  await lacking.getByText('record the set VectorEngineStalls.').waitFor();

  await page.getByRole('button', { name: 'Record all that the rules need' }).click();
  await until('every rule to be measured', async () => (await titles(page)).length > 0 && !(await lacking.count()));
});
