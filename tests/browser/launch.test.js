// Launching a program from the app.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import {
  Home,
  numberIn,
  open,
  polls,
  post,
  runCommand,
  selectedTime,
  settled,
  showAllCounters,
  until,
} from './harness.js';

const button = (page, name) => page.getByRole('button', { name, exact: true });
const dialog = (page) => page.getByRole('dialog', { name: 'Launch a program' });
const state = (page) => page.getByRole('status', { name: 'Program' });

async function compared(page) {
  const sides = page.getByRole('complementary', { name: 'What is compared' });
  await sides.waitFor();
  return (await sides.locator('option:checked').allInnerTexts()).filter((name) => name.endsWith('.oascope'));
}

async function fillIn(page, fields) {
  for (const [label, text] of Object.entries(fields)) await dialog(page).getByLabel(label).first().fill(text);
}

test('a server that may launch nothing says how to allow it', async (t) => {
  const { page } = await open(t);
  await button(page, 'Launch').click();
  assert.match(await dialog(page).innerText(), /serve --allow-launch/);
  assert.equal(await dialog(page).getByRole('textbox').count(), 0);
});

test('a program is launched from a profile, run again and compared', async (t) => {
  const home = new Home();
  writeFileSync(home.path('game.sh'), 'echo "<b>$1</b> $MOOD"; until [ -e done ]; do sleep 0.05; done; exit 3');
  const { page, url } = await open(t, { home, files: ['--allow-launch'] });

  await button(page, 'Launch').click();
  await fillIn(page, {
    Program: 'sh',
    Arguments: 'game.sh "old town"',
    Folder: home.folder,
    Environment: 'MOOD=calm',
    Delay: 'soon',
  });
  await button(dialog(page), 'Launch').click();
  assert.match(await dialog(page).getByRole('alert').innerText(), /delay must be a number of seconds/);
  await fillIn(page, { Delay: '0,2' });
  await button(dialog(page), 'Launch').click();

  await page.getByRole('region', { name: 'Output' }).getByText('<b>old town</b> calm').waitFor();
  assert.equal(await state(page).innerText(), 'Running');
  const asked = new Set();
  await button(page, 'Watch live').waitFor();
  const before = await page.locator('body').innerText();
  await polls(page, 2);
  page.on('request', (request) => asked.add(request.postDataJSON()?.command));
  await polls(page, 1);
  assert.deepEqual(
    ['series', 'zones', 'summary', 'capture_info'].filter((command) => asked.has(command)),
    [],
  );
  assert.equal(await page.locator('body').innerText(), before, 'the window is quiet');
  await until('the delay to pass', async () => (await post(url, 'captures', {}))[0].duration_ns > 4e8);
  writeFileSync(home.path('done'), '');
  await state(page).getByText('Exited with status 3').waitFor();
  await settled(page);
  assert.equal((await selectedTime(page)).fromNs, 2e8);

  await button(page, 'Run again and compare').click();
  await page.getByRole('region', { name: 'Why' }).waitFor();
  assert.deepEqual(await compared(page), ['sh-1.oascope', 'sh-2.oascope']);

  await until(
    'the profile to be stored',
    async () => (await post(url, 'settings', {})).launch?.profiles[0].delay === '0,2',
  );
  await page.reload();
  await button(page, 'Launch').click();
  assert.equal(await dialog(page).getByLabel('Arguments').inputValue(), 'game.sh "old town"');
  await button(dialog(page), 'Diagnose').click();
  await page.getByRole('navigation').getByText('sh-3').waitFor();
  const [first, , diagnosis] = await post(url, 'captures', {});
  assert.ok(diagnosis.launched && diagnosis.sets.length > first.sets.length);
});

test('vkcube is launched, its frames arrive live, and a second run is compared per frame', async (t) => {
  const xvfb = spawn('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp'], { stdio: ['ignore', 'pipe', 'ignore'] });
  t.after(() => xvfb.kill());
  const [display] = await once(createInterface(xvfb.stdout), 'line');
  const { page } = await open(t, { files: ['--allow-launch'], size: [1440, 900] });

  /** vkcube runs until it is stopped, so frames that show are live ones. */
  async function watchFramesAndStop(name) {
    await page.getByRole('navigation').getByText(name).waitFor();
    await button(page, 'Watch live').click();
    await page.getByRole('group', { name: 'Frame time of vkcube' }).waitFor();
    await page.getByRole('tab', { name: 'Frames' }).click();
    const caption = page.getByText(/frames? in\s+the whole capture/);
    const first = numberIn(await caption.innerText());
    await until('more frames', async () => numberIn(await caption.innerText()) > first + 20);
    await button(page, 'Stop').click();
    await button(page, 'Record').waitFor();
  }

  await button(page, 'Launch').click();
  await fillIn(page, { Program: 'vkcube', Arguments: '--width 64 --height 64', Environment: `DISPLAY=:${display}` });
  await button(dialog(page), 'Launch').click();
  await watchFramesAndStop('vkcube-1');
  await runCommand(page, 'Run again and compare');
  await watchFramesAndStop('vkcube-2');

  assert.deepEqual(await compared(page), ['vkcube-1.oascope', 'vkcube-2.oascope']);
  await page.getByRole('heading', { name: /in frame time/ }).waitFor();
  await showAllCounters(page);
  await page.getByRole('group', { name: 'Counts per' }).getByText('Frame').click();
  await page.getByRole('grid', { name: 'Changes' }).getByText('/frame').first().waitFor();
});
