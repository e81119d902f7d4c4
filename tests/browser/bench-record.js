// Run by scripts/bench-record. The fake kernel makes its reports inside `read`, so that work counts as the recorder's.

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { Home, launchBrowser, post, root, startApp, until } from './app.js';

const { values: options } = parseArgs({
  options: { seconds: { type: 'string', default: '60' }, rate: { type: 'string', default: '100000' } },
});
const [seconds, rate] = [Number(options.seconds), Number(options.rate)];
/** The hardware's periods are powers of two of its tick, so the tick is chosen to give the rate exactly. */
const TICKS_PER_REPORT = 256;
const RECORDER_THREADS = ['oascope-read', 'oascope-write', 'oascope-sample'];
/** A report of Panther Lake, and the header of its record. */
const RECORD_BYTES = 576 + 8;
const ALONE_SECONDS = Math.min(seconds, 20);

function homeWithGpu(gpu) {
  const home = new Home();
  execFileSync(join(root, 'tests/fake-kernel/boot'), [home.path('machine'), gpu]);
  Object.assign(home.env, { FAKE_KERNEL: home.path('machine'), LD_PRELOAD: home.path('machine/kernel.so') });
  return home;
}

const read = (path) => readFileSync(path, 'utf8').trim();

function serverPid() {
  const children = read(`/proc/self/task/${process.pid}/children`).split(' ');
  return children.find((pid) => read(`/proc/${pid}/cmdline`).includes('\0serve\0'));
}

/** CPU seconds by thread name, and memory that is not the page cache's. */
function usage(pid) {
  const cpuSeconds = {};
  for (const thread of readdirSync(`/proc/${pid}/task`)) {
    try {
      const name = read(`/proc/${pid}/task/${thread}/comm`);
      cpuSeconds[name] = (cpuSeconds[name] ?? 0) + parseInt(read(`/proc/${pid}/task/${thread}/schedstat`)) / 1e9;
    } catch {
      // The thread has just ended.
    }
  }
  const anonymousMiB = read(`/proc/${pid}/status`).match(/RssAnon:\s*(\d+)/)[1] / 1024;
  return { seconds: performance.now() / 1000, cpuSeconds, anonymousMiB };
}

async function watch(pid, seconds) {
  const samples = [usage(pid)];
  while (samples.length <= 6) samples.push(await sleep((seconds * 1000) / 6).then(() => usage(pid)));
  const [first, last] = [samples[0], samples.at(-1)];
  const spent = (name) => last.cpuSeconds[name] - (first.cpuSeconds[name] ?? 0);
  return {
    percentOfCore: (names = Object.keys(last.cpuSeconds)) =>
      (100 * names.reduce((sum, name) => sum + spent(name), 0)) / (last.seconds - first.seconds),
    memory: `${samples.map((sample) => sample.anonymousMiB.toFixed(0)).join(', ')} MiB`,
  };
}

function show(label, figure, holds = true) {
  console.log(`  ${label.padEnd(34)}${figure}${holds ? '' : '   MISSED'}`);
  if (!holds) process.exitCode = 1;
}

function showCpu(label, percent, target = Infinity) {
  const goal = Number.isFinite(target) ? `, target ${target} %` : '';
  show(label, `${percent.toFixed(2)} % of a core${goal}`, percent <= target);
}

async function withTheUiAttached() {
  console.log(`Panther Lake RenderBasic at ${rate} reports a second for ${seconds} s, live in the UI`);
  const browser = await launchBrowser();
  const app = await startApp(browser, { home: homeWithGpu(`ptl,cs_hz=${rate * TICKS_PER_REPORT}`) });
  try {
    const { page, url, home } = app;
    const choice = { device: '0000:00:00.0', sets: ['RenderBasic'], periodNs: 1e9 / rate, workload: 'game' };
    // An open page would save its own choice over ours.
    await page.goto('about:blank');
    await post(url, 'set_setting', { key: 'recording', value: choice });
    await page.goto(url);
    await page.getByRole('button', { name: 'Record', exact: true }).first().click();
    await page.locator('[data-track]').first().waitFor();
    let queries = 0;
    page.on('requestfinished', (request) => request.postData()?.includes('"series"') && queries++);
    const { percentOfCore, memory } = await watch(serverPid(), seconds);
    await page.getByRole('button', { name: 'Stop' }).first().click();
    const closed = () => read(home.path('machine/gpu0/trace')).match(/close after (\d+)/)?.[1];
    const delivered = Number(await until('the stream to close', closed));
    await page.getByRole('button', { name: 'Stop' }).first().waitFor({ state: 'hidden' });

    const [capture] = await post(url, 'captures', {});
    const due = Math.round((capture.duration_ns * rate) / 1e9) + 1;
    show('reports due, delivered, captured', `${due}, ${delivered}, ${capture.reports}`);
    show('lost', due - capture.reports, due === capture.reports && delivered === due);
    showCpu('thread that reads', percentOfCore(['oascope-read']), 10);
    showCpu('thread that writes', percentOfCore(['oascope-write']));
    show('server memory, start to end', memory);
    show('chart updates', `${(queries / seconds).toFixed(1)} a second`, queries > 0);
  } finally {
    await app.stop();
    await browser.close();
  }
}

async function alone(period, limit) {
  const home = homeWithGpu(`ptl,cs_hz=${period === '1ms' ? 19.2e6 : rate * TICKS_PER_REPORT}`);
  console.log(`oascope record --period ${period}, for ${ALONE_SECONDS} s`);
  const args = ['record', '--period', period, '-o', home.path('alone.oascope')];
  const recorder = spawn(process.env.OASCOPE_BIN, args, { env: home.env, stdio: ['ignore', 'ignore', 'pipe'] });
  let summary = '';
  recorder.stderr.on('data', (text) => (summary += text));
  const exited = once(recorder, 'close');
  try {
    await until('the recorder', () => RECORDER_THREADS.every((name) => name in usage(recorder.pid).cpuSeconds));
    const { percentOfCore, memory } = await watch(recorder.pid, ALONE_SECONDS);
    showCpu('whole process', percentOfCore(), limit);
    showCpu('thread that reads', percentOfCore(['oascope-read']));
    showCpu('thread that writes', percentOfCore(['oascope-write']));
    show('memory, start to end', memory);
  } finally {
    recorder.kill();
    await exited;
  }
  const tally = summary.match(/^Wrote .*?: (.*)/m)?.[1] ?? summary;
  show('recorded', tally, tally.includes('none lost'));
}

function floor() {
  console.log(`The floor: a plain program that writes the same bytes at that rate, for ${ALONE_SECONDS} s`);
  const home = new Home();
  execFileSync('cc', ['-O2', '-o', home.path('write'), join(root, 'tests/browser/bench-write.c')]);
  for (const [way, label] of Object.entries({ cached: 'through the page cache', direct: 'by direct I/O' })) {
    showCpu(
      label,
      Number(execFileSync(home.path('write'), [home.path(way), `${rate * RECORD_BYTES}`, `${ALONE_SECONDS}`, way])),
    );
  }
}

await withTheUiAttached();
await alone(`${1e9 / rate}ns`, 8);
floor();
await alone('1ms', 1);
