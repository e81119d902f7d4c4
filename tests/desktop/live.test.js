import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import { until } from '../browser/app.js';
import { numberIn, readPixels } from '../browser/workbench.js';
import { homeForSimulator, openWindow } from './window.js';

/** How many columns of a plot hold a strong colour, which its grid does not have. */
function drawnColumns({ data, width }) {
  const columns = new Set();
  for (let at = 0; at < data.length; at += 4) {
    const color = data.subarray(at, at + 3);
    if (data[at + 3] > 128 && Math.max(...color) - Math.min(...color) > 80) columns.add((at / 4) % width);
  }
  return columns.size;
}

test('the window records the simulator over IPC', async (t) => {
  const home = homeForSimulator();
  const window = await openWindow(t, home);
  const unsaved = () => home.path(`data/oascope/unsaved/${readdirSync(home.path('data/oascope/unsaved'))[0]}`);
  const reportsShown = async () => numberIn((await window.text('footer', /reports/)).match(/[\d,]+ reports/)[0]);

  await t.test('counters stream into moving charts', async () => {
    await window.clickButton('Record');
    await window.text('footer', /simulated/i);
    const before = await until('the first reports', reportsShown);
    await until('more reports', async () => (await reportsShown()) > before + 500);
    await window.text('[data-track="GPU_BUSY"]');
    const count = `() => (${drawnColumns})((${readPixels})(document.querySelector('[data-track="GPU_BUSY"] [data-plot]')))`;
    await until('a line on the chart', async () => (await window.evaluate(count)) > 50);
  });

  await t.test('after Stop, the screen shows what the command line reads from the file', async () => {
    await window.clickButton('Stop');
    await window.text('[aria-label=Recording]', /Record$/);
    const { GPU_BUSY } = home.json('report', unsaved()).rows[0].values;
    await window.text('[data-track="GPU_BUSY"] button.figure', new RegExp(`^${GPU_BUSY.toFixed(1)} %`));
  });

  await t.test('series arrive as bytes, and errors with their code', async () => {
    const dispatch = (command, params) => window.invoke('dispatch', { request: { command, params } });
    const series = await dispatch('series', { scope: { capture: 1 }, counters: ['GPU_BUSY'], buckets: 10 });
    assert.deepEqual(series, { result: { bytes: 3 * 10 * 4 } });
    assert.equal((await dispatch('close_capture', { capture: 1 })).refusal.code, 'unsaved');
  });

  await t.test('the page has no other power', async () => {
    for (const command of ['plugin:dialog|open', 'plugin:window|close', 'plugin:app|version']) {
      assert.match((await window.invoke(command, {})).refusal, /not allowed/);
    }
    const runsInlineScript = () => {
      document.head.append(Object.assign(document.createElement('script'), { text: 'document.title = "ran"' }));
      return document.title === 'ran';
    };
    assert.equal(await window.evaluate(runsInlineScript), false);
  });

  await t.test('the recording outlives the window', async () => {
    const reports = await reportsShown();
    await window.close();
    assert.equal(home.json('report', unsaved(), '--by', 'report', '--counters', 'GpuTime').rows.length, reports - 1);
  });
});
