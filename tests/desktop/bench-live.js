// Run by scripts/bench-live. It records the simulated game at the default period, so the simulator's work counts too.

import { existsSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { launchBrowser, startApp } from '../browser/app.js';
import { runCommand } from '../browser/workbench.js';
import { descendants } from './processes.js';
import { homeForSimulator, openWindow } from './window.js';

const { values: options } = parseArgs({
  options: { seconds: { type: 'string', default: '15' }, only: { type: 'string' } },
});
/** By then the view is full, and moves. */
const WARM_UP_MS = 4000;
const TICKS_A_SECOND = 100;
const TITLE = /oascope/;

const isServer = (pid) =>
  existsSync(`/proc/${pid}`) && readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes('\0serve\0');

/** Threads that have ended count too. */
function cpuSeconds({ pid }) {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1).split(' ');
  return (Number(fields[11]) + Number(fields[12])) / TICKS_A_SECOND;
}

/** `count` gives how many times the view has moved, which shows that the figure is that of a working view. */
async function measure(label, processes, limit, count) {
  const [before, movesBefore, startMs] = [processes.map(cpuSeconds), await count(), performance.now()];
  await sleep(1000 * Number(options.seconds));
  const seconds = (performance.now() - startMs) / 1000;
  const percents = processes.map((it, at) => (100 * (cpuSeconds(it) - before[at])) / seconds);
  const total = percents.reduce((sum, percent) => sum + percent);
  const parts = processes.map(({ name }, at) => `${name} ${percents[at].toFixed(1)}`).join(', ');
  const moves = ((await count()) - movesBefore) / seconds;
  console.log(
    `| ${label} | ${total.toFixed(1)} % | ${limit} %${total > limit ? ' MISSED' : ''} | ${moves.toFixed(1)} | ${parts} |`,
  );
  if (total > limit) process.exitCode = 1;
}

/** Runs in the page. */
function countMoves() {
  window.moves ??= { count: 0 };
  window.moves.observer ??= new MutationObserver(() => window.moves.count++);
  window.moves.observer.observe(document.body, { subtree: true, attributeFilter: ['data-window'] });
  return window.moves.count;
}

async function inBrowser() {
  const browser = await launchBrowser();
  const { page, stop } = await startApp(browser, {
    home: homeForSimulator(),
    usualLayout: true,
    reducedMotion: 'no-preference',
  });
  try {
    await page.getByRole('button', { name: 'Record', exact: true }).click();
    await sleep(WARM_UP_MS);
    const server = descendants().filter(({ pid }) => isServer(pid));
    await measure('Backend, live in a browser', server, 10, () => page.evaluate(countMoves));
    for (const panel of ['inspector', 'bottom panel']) await runCommand(page, `Show or hide the ${panel}`);
    await measure('The same with Findings and Counters open', server, 10, () => page.evaluate(countMoves));
  } finally {
    await stop();
    await browser.close();
  }
}

async function onDesktop() {
  let cleanUp;
  try {
    const window = await openWindow({ after: (given) => (cleanUp = given) }, homeForSimulator());
    const stop = async () => {
      await window.clickButton('Stop');
      await window.text('[aria-label=Recording]', /Record$/);
    };
    await window.text('main', /Start/);
    const driver = descendants().find(({ name }) => name === 'WebKitWebDriver');
    const [app, count] = [descendants(driver.pid), () => window.evaluate(countMoves)];

    const program = { path: 'sleep', arguments: '600', folder: '', environment: '' };
    const recording = { device: 'sim:ptl', sets: ['RenderBasic'], period_ns: 1e6, workload: 'game' };
    await window.invoke('dispatch', { request: { command: 'launch', params: { program, recording } } });
    await window.text('main', /Watch live/);
    await sleep(WARM_UP_MS / 4);
    await measure('Desktop app in all, quiet while a launched program runs', app, 10, count);
    await stop();

    await window.clickButton('Record');
    await sleep(WARM_UP_MS);
    await measure('Desktop app in all, live', app, 60, count);
    await window.desktop.minimize(TITLE);
    await sleep(WARM_UP_MS / 4);
    await measure('The same, minimised', app, 10, count);
    await window.desktop.restore(TITLE);
    await stop();
  } finally {
    await cleanUp?.();
  }
}

console.log('| Case | Of a core | Target | Moves a second | By process |\n|---|--:|--:|--:|---|');
if (options.only !== 'desktop') await inBrowser();
if (options.only !== 'browser') await onDesktop();
