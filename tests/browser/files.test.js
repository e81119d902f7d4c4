import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { Home, open, openFile, settled, track } from './harness.js';

test('a table shows only the lanes, columns and panels that it can fill', async (t) => {
  const home = new Home();
  writeFileSync(home.path('waves.csv'), 'Kernel_Name,SQ_WAVES\nfill,4096\nscale,8192\n');
  const { page } = await open(t, { home, files: [home.record('game.oascope', { duration: '100ms' })] });
  const parts = [
    page.getByRole('group', { name: 'Bottleneck', exact: true }),
    page.getByRole('columnheader', { name: 'Rate' }),
    page.getByRole('tab', { name: 'GPU diagram' }),
  ];
  for (const part of parts) await part.waitFor();

  await openFile(page, home.path('waves.csv'));
  await track(page, 'SQ_WAVES').waitFor();
  await settled(page);
  await page.getByRole('group', { name: 'Contexts', exact: true }).waitFor();
  assert.deepEqual(await Promise.all(parts.map((part) => part.count())), [0, 0, 0]);
});

test('the first screen gives a cure for a terminal only where it has no button', async (t) => {
  const { page } = await open(t);
  const gpu = { id: 'card0', name: 'Kaby Lake', platform: 'kblgt2', simulated: false };
  const lookAgainAndFind = async (problem) => {
    await page.route('**/api', async (route) => {
      if (route.request().postDataJSON().command !== 'devices') return route.continue();
      const { result } = await (await route.fetch()).json();
      const devices = [{ ...gpu, problem }, ...result.devices];
      return route.fulfill({ json: { result: { ...result, devices, no_gpu_reason: problem } } });
    });
    await page.getByRole('button', { name: 'Look again' }).click();
  };

  await lookAgainAndFind({ cause: 'counters are for the privileged', cure: [{ kind: 'run', purpose: 'open them', command: 'sudo sysctl NAME=0' }] });
  await page.locator('code').getByText('sudo sysctl NAME=0').waitFor();

  await lookAgainAndFind({ cause: 'no metric set is installed for kblgt2', cure: [{ kind: 'install_sets', file: 'oa-kblgt2.xml' }] });
  await page.getByRole('button', { name: 'Install metric sets…' }).waitFor();
  assert.doesNotMatch(await page.getByRole('main').innerText(), /oascope metrics/);
});
