import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import {
  assertAccessible,
  assertNothingCollides,
  Home,
  open,
  recordingChoice,
  runCommand,
  settled,
  showPanel,
  tableRows,
  track,
  until,
  withRecordingField,
} from './harness.js';

const home = new Home();

async function checkLayout(page, view) {
  await settled(page);
  await assertAccessible(page, view);
  await assertNothingCollides(page, view);
}

test('the catalogue needs no device and no capture', async (t) => {
  const { page } = await open(t, { home });
  const button = (name) => page.getByRole('button', { name, exact: true });
  const picker = page.getByRole('dialog', { name: 'Metric sets' });
  const search = async (text) => {
    await picker.getByRole('searchbox').fill(text);
    await settled(page);
  };
  const sets = home.json('sets', '--platform', 'ptl').map(({ symbol }) => symbol);
  const counters = new Map(sets.map((set) => [set, home.json('counters', set, '--platform', 'ptl')]));
  const holders = (wanted) => sets.filter((set) => counters.get(set).some(({ symbol }) => symbol === wanted));

  await t.test("diff two sets' registers", async () => {
    await runCommand(page, 'Inspect and compare registers');
    await settled(page);
    const [left, right] = ['RenderBasic', 'ComputeBasic'].map((set) =>
      home.json('registers', set, '--platform', 'ptl'),
    );
    const listed = await tableRows(page, 'Register writes');
    assert.ok(listed.length > 10);
    assert.deepEqual(
      listed.map(([, type, address, , value]) => ({ type, address, value })),
      left.slice(0, listed.length).map(({ type, address, value }) => ({ type, address, value })),
    );

    await button('Compare with…').click();
    await page.getByLabel('Other set').selectOption('ComputeBasic');
    await button('Only differences').click();
    await settled(page);
    const rows = await tableRows(page, 'Register writes');
    assert.ok(rows.length > 10);
    for (const [, , address, , leftNumber, leftValue, rightNumber, rightValue] of rows) {
      assert.notEqual(leftValue, rightValue);
      for (const [writes, number, value] of [
        [left, leftNumber, leftValue],
        [right, rightNumber, rightValue],
      ]) {
        if (value) assert.deepEqual([writes[number - 1].address, writes[number - 1].value], [address, value]);
      }
    }
    const tally = await page.getByText(/\d+ changed/).innerText();
    const [removed, added] = ['removed', 'added'].map((word) => Number(tally.match(`(\\d+) ${word}`)?.[1] ?? 0));
    assert.equal(left.length - removed + added, right.length);
    await page.getByRole('grid', { name: 'Register writes' }).getByRole('row').nth(2).click();
    await checkLayout(page, 'register diff');
  });

  await t.test('find the fewest sets for counters that no one set has', async () => {
    await page.keyboard.press('Control+m');
    const wanted = ['XVE_STALL_BARRIER', 'RASTERIZER_INPUT_AVAILABLE'];
    for (const symbol of wanted) {
      await search(symbol);
      await picker.getByRole('grid', { name: 'Matching counters' }).getByRole('checkbox').first().check();
    }
    const plan = await picker.getByText(/Fewest sets for 2 counters: \w+, \w+ in turn/).innerText();
    for (const symbol of wanted)
      assert.ok(
        holders(symbol).some((set) => plan.includes(set)),
        plan,
      );
    await checkLayout(page, 'set picker');
    await button('Use these sets').click();
    await until('the choice', async () => (await recordingChoice(page, 'Metric set')).includes(','));
    await withRecordingField(page, 'Metric set', (field) => field.selectOption('RenderBasic'));
  });

  await t.test('find the set with a given counter and record it', async () => {
    await page.keyboard.press('Control+m');
    await search('stal barrier');
    assert.equal((await tableRows(page, 'Matching counters'))[0][1], `${holders('XVE_STALL_BARRIER').length} sets`);
    await picker.getByRole('button', { name: 'Record', exact: true }).click();
    await page
      .getByRole('contentinfo')
      .getByText(/\d\d\d reports/)
      .waitFor();
    await button('Stop').click();
    await button('Record').waitFor();
    await settled(page);

    const [file] = readdirSync(home.path('data/oascope/unsaved'));
    const report = home.json('report', home.path(`data/oascope/unsaved/${file}`));
    assert.ok(holders('XVE_STALL_BARRIER').includes(report.set), report.set);
    await track(page, 'XVE_STALL_BARRIER')
      .getByText(`${report.rows[0].values.XVE_STALL_BARRIER.toFixed(1)} %`)
      .waitFor();
    await showPanel(page, 'Registers');
    assert.equal(
      (await tableRows(page, 'Register writes'))[0][4],
      home.json('registers', report.set, '--platform', 'ptl')[0].value,
    );
  });
});
