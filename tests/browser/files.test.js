import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { Home, open, openFile, settled, track } from './harness.js';

test('a table shows only the lanes, columns and panels that it can fill', async (t) => {
  const home = new Home();
  writeFileSync(home.path('waves.csv'), 'Kernel_Name,SQ_WAVES\nfill,4096\nscale,8192\n');
  const { page } = await open(t, { home, files: [home.record('game.oascope', { duration: '100ms' })] });
  const parts = [
    page.locator('[data-zones=bottlenecks]'),
    page.getByRole('columnheader', { name: 'Rate' }),
    page.getByRole('tab', { name: 'GPU diagram' }),
  ];
  for (const part of parts) await part.waitFor();

  await openFile(page, home.path('waves.csv'));
  await track(page, 'SQ_WAVES').waitFor();
  await settled(page);
  await page.locator('[data-zones=work]').waitFor();
  assert.deepEqual(await Promise.all(parts.map((part) => part.count())), [0, 0, 0]);
});

test('a click settles a column that has no unit', async (t) => {
  const home = new Home();
  writeFileSync(home.path('heat.csv'), 'start_ns,end_ns,Heat\n0,3000000,60\n3000000,4000000,80\n');
  const { page } = await open(t, { home, files: [home.path('heat.csv')] });
  await track(page, 'Heat').waitFor();
  await page.getByRole('button', { name: '1 warning' }).click();
  const warning = page.getByText('Heat: no total');
  await warning.waitFor();

  await page.getByRole('group', { name: 'Heat' }).getByRole('button', { name: 'Average' }).click();
  await warning.waitFor({ state: 'detached' });
  await page.getByRole('button', { name: 'Average', pressed: true }).waitFor();
  await track(page, 'Heat').getByText('65', { exact: true }).waitFor();
});
