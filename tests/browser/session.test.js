import assert from 'node:assert/strict';
import { renameSync } from 'node:fs';
import { test } from 'node:test';
import {
  assertAccessible,
  assertNothingCollides,
  Home,
  open,
  selectedTime,
  selectTime,
  settled,
  track,
  trackOrder,
} from './harness.js';

const MARKUP = '<b>A</b> & B';

test('a session comes back with its own counter, and names what is missing', async (t) => {
  const home = new Home();
  const files = [home.record('before.oascope'), home.record('after.oascope', { seed: 2 })];
  const first = await open(t, { home, files });
  let { page } = first;
  const button = (name) => page.getByRole('button', { name, exact: true });
  const checkLayout = async (view) => {
    await settled(page);
    await assertAccessible(page, view);
    await assertNothingCollides(page, view);
  };

  await t.test('a counter is typed with completion and errors in place', async () => {
    await page.keyboard.press('u');
    await page.getByLabel('Symbol').fill('Loaded');
    await page.getByLabel('Unit').selectOption('percent');
    const formula = page.getByLabel('Formula', { exact: true });
    await formula.fill('XVE_ACTIV + (1');
    await page.getByText('never closed').waitFor();
    assert.equal(await page.locator('.fault').innerText(), '(');
    assert.ok(await button('Save').isDisabled());

    await formula.fill('XVE_ACTIVE + xvestal');
    await page.getByRole('option', { name: 'XVE_STALL' }).first().waitFor();
    await page.keyboard.press('Enter');
    assert.equal(await formula.inputValue(), 'XVE_ACTIVE + XVE_STALL');
    const { XVE_ACTIVE, XVE_STALL } = home.json('report', files[0]).rows[0].values;
    const shown = `${(XVE_ACTIVE + XVE_STALL).toFixed(1)} %`;
    await page.getByRole('dialog').getByText(shown).waitFor();
    await checkLayout('counter editor');
    await button('Save').click();
    await track(page, 'Loaded').getByText(shown).waitFor();
    assert.equal(home.json('report', files[0], '--counters', 'Loaded').rows[0].values.Loaded, XVE_ACTIVE + XVE_STALL);
  });

  await selectTime(page, 200e6, 400e6);
  const before = [await selectedTime(page), await trackOrder(page)];
  await page.keyboard.press('Control+Shift+S');
  await page.getByRole('textbox', { name: /^Name/ }).fill('Shadows');
  await page.getByRole('textbox', { name: 'Notes', exact: true }).fill(MARKUP);
  await page.getByLabel('Role of before.oascope').selectOption({ label: 'Baseline' });
  await checkLayout('session');
  await button('Save').click();
  await page.getByText('Saved the session').waitFor();

  await t.test('after a restart without one capture, the rest is as it was', async (t) => {
    renameSync(files[1], home.path('elsewhere'));
    ({ page } = await open(t, { home, files: [home.path('data/oascope/sessions/Shadows.oasession')] }));
    await page.getByText('after.oascope is missing').waitFor();
    assert.deepEqual([await selectedTime(page), await trackOrder(page)], before);
    await page.keyboard.press('Control+Shift+S');
    assert.equal(await page.getByRole('textbox', { name: 'Notes', exact: true }).inputValue(), MARKUP);
    assert.equal(await page.getByLabel('Role of before.oascope').locator(':checked').innerText(), 'Baseline');
  });
});
