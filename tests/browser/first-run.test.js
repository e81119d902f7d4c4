// A real GPU's first run, on the fake kernel.

import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { post } from './app.js';
import {
  assertAccessible,
  assertNothingCollides,
  Home,
  isDrawn,
  open,
  recordingChoice,
  runCommand,
  track,
  until,
} from './harness.js';

const button = (page, name) => page.getByRole('button', { name, exact: true });
const checklist = (page) => page.getByRole('list', { name: 'What a recording needs' });
const failing = (page) => checklist(page).getByRole('listitem').filter({ hasText: ': failed' });
const permit = (home) => writeFileSync(home.path('machine/proc/sys/dev/xe/observation_paranoid'), '0\n');

function writeSets(home, platform) {
  mkdirSync(home.path('sets'), { recursive: true });
  const path = home.path(`sets/oa-${platform}.xml`);
  writeFileSync(
    path,
    `<metrics><set symbol_name="Own" chipset="${platform}" hw_config_guid="00000001-0000-0000-0000-000000000000">
      <counter symbol_name="First" equation="A 0 READ" data_type="uint64" units="events"/>
    </set></metrics>`,
  );
  return path;
}

test('a Battlemage goes from paranoid=1 to live counters, and the simulator is never met', async (t) => {
  const home = new Home().boot('bmg,paranoid=1');
  const { page, url } = await open(t, { home, firstLaunch: true });
  const assertNoSimulator = async () => {
    assert.doesNotMatch(await page.getByRole('main').innerText(), /simulat/i);
    assert.doesNotMatch(await page.getByRole('contentinfo').innerText(), /simulat/i);
  };

  await failing(page).getByText('observation_paranoid is 1').waitFor();
  assert.equal(await failing(page).count(), 1);
  await assertNoSimulator();
  await assertAccessible(page);
  await assertNothingCollides(page);
  await page.getByRole('button', { name: /^Copy sudo sysctl/ }).click();
  await page.getByText('Copied').waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), 'sudo sysctl dev.xe.observation_paranoid=0');

  permit(home);
  await button(page, 'Start recording').waitFor();
  await assertNoSimulator();
  await button(page, 'Start recording').click();
  await until('live counters', () => isDrawn(track(page, 'GPU_BUSY')));
  await assertNoSimulator();
  const captures = await post(url, 'captures', {});
  assert.deepEqual(
    captures.map(({ platform, simulated, live }) => [platform, simulated, live]),
    [['bmg', false, true]],
  );
});

test('a refusal gives its cure as a block to copy', async (t) => {
  const { page } = await open(t, { home: new Home().boot('tgl,max_rate=10') });
  await runCommand(page, 'Verify this GPU');
  const alert = page.getByRole('alert');
  await alert.getByRole('button', { name: /^Copy sudo sysctl/ }).click();
  await page.getByText('Copied').waitFor();
  assert.match(await page.evaluate(() => navigator.clipboard.readText()), /^sudo sysctl \S+oa_max_sample_rate=\d+$/);
  assert.doesNotMatch(await alert.innerText(), /`/);
});

test('with the counters denied the sensors are live, and the counters are one step away', async (t) => {
  const home = new Home().boot('bmg,paranoid=1');
  const { page } = await open(t, { home });
  await button(page, 'Watch the sensors').click();
  await until('live power', () => isDrawn(track(page, 'GpuPower')));
  await page.getByText('The counters would add').waitFor();
  await assertAccessible(page);
  await assertNothingCollides(page);

  await button(page, 'Get the counters…').click();
  await failing(page).waitFor();
  permit(home);
  await page.getByRole('dialog').getByRole('button', { name: 'Start recording' }).click();
  await until('live counters', () => isDrawn(track(page, 'GPU_BUSY')));
});

test('all that is missing shows at once, and sets installed from a terminal are seen', async (t) => {
  const home = new Home().boot('hsw,paranoid=1,fail_node=13');
  const { page } = await open(t, { home });
  await button(page, 'Install oa-hsw.xml…').waitFor();
  assert.equal(await failing(page).count(), 3);
  assert.equal(await recordingChoice(page, 'Device'), '0000:00:00.0');
  await checklist(page).getByText('sudo sysctl dev.i915.perf_stream_paranoid=0').waitFor();

  home.run('metrics', 'install', '--from', writeSets(home, 'hsw'));
  await checklist(page).getByText('1 for hsw').waitFor();
  await until('the set to be chosen', async () => (await recordingChoice(page, 'Metric set')) === 'Own');
});

test('the dialog for a missing set names its file, and takes several', async (t) => {
  const home = new Home().boot('hsw');
  const { page } = await open(t, { home });
  await button(page, 'Install oa-hsw.xml…').click();
  await page.getByRole('dialog').getByText('oa-hsw.xml').waitFor();
  const choosing = page.waitForEvent('filechooser');
  await button(page, 'From files…').click();
  await (await choosing).setFiles([writeSets(home, 'bdw'), writeSets(home, 'hsw')]);
  await page.getByText('Installed 2 sets for 2 platforms').waitFor();
  await button(page, 'Start recording').waitFor();
});

test('over an open capture, Record leads to the checklist, though the simulator was used last', async (t) => {
  const home = new Home().boot('ptl,paranoid=1');
  const { page, url } = await open(t, { home, files: [home.record('old.oascope', { duration: '100ms' })] });
  await post(url, 'set_setting', { key: 'recording', value: { device: 'sim:ptl' } });
  await page.reload();
  await button(page, 'Record').click();
  await failing(page).waitFor();
  permit(home);
  await page.getByRole('dialog').getByRole('button', { name: 'Start recording' }).click();
  await button(page, 'Stop').waitFor();
});

test('verifying gives a verdict and a report to copy', async (t) => {
  const { page } = await open(t, { home: new Home().boot('ptl,test_oa=1', 'ptl,test_oa=1,stuck_counter=2') });
  await button(page, 'Verify this GPU').click();
  await page.getByText('Passed: all 6 checks hold.').waitFor();
  await assertAccessible(page);
  await page.keyboard.press('Escape');

  await page.getByRole('button', { name: /^Use .* instead$/ }).click();
  await runCommand(page, 'Verify this GPU');
  await page.getByText('Failed: 1 of 6 checks.').waitFor();
  await button(page, 'Copy the report').click();
  await page.getByText('Copied the report').waitFor();
  const { checks } = JSON.parse(await page.evaluate(() => navigator.clipboard.readText()));
  assert.deepEqual(
    checks.filter(({ passed }) => !passed).map(({ name }) => name),
    ['TEST_EVENT1_CYCLES'],
  );
});
