// Run by scripts/bench-memory: records the simulator in the desktop window, and watches the memory of its processes.

import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { numberIn } from '../browser/workbench.js';
import { descendants } from './processes.js';
import { homeForSimulator, openWindow } from './window.js';

const minutes = Number(parseArgs({ options: { minutes: { type: 'string', default: '30' } } }).values.minutes);
const PERIODS = 6;
const SAMPLES_PER_PERIOD = 30;
/** Of the last period over the second. In the first, caches fill. */
const MAX_GROWTH = 1.1;
/** As the kernel shortens them. */
const PROCESS_NAMES = ['oascope-desktop', 'WebKitWebProces'];

const anonymousMiB = (pid) => readFileSync(`/proc/${pid}/status`, 'utf8').match(/RssAnon:\s*(\d+)/)[1] / 1024;
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

let cleanUp;
try {
  const window = await openWindow({ after: (given) => (cleanUp = given) }, homeForSimulator());
  await window.clickButton('Record');
  const reports = async () => numberIn((await window.text('footer', /reports/)).match(/[\d,]+ reports/)[0]);
  await reports();
  const pids = PROCESS_NAMES.map((name) => descendants().find((it) => it.name === name).pid);

  console.log('| Minutes | Reports shown | Backend | Page |\n|---|--:|--:|--:|');
  const totals = [];
  for (let period = 1; period <= PERIODS; period++) {
    const samples = [];
    while (samples.length < SAMPLES_PER_PERIOD) {
      await sleep((minutes * 60e3) / PERIODS / SAMPLES_PER_PERIOD);
      samples.push(pids.map(anonymousMiB));
    }
    const [backend, page] = pids.map((_, at) => median(samples.map((sample) => sample[at])));
    totals.push(backend + page);
    const cells = [
      (minutes * period) / PERIODS,
      await reports(),
      `${backend.toFixed(1)} MiB`,
      `${page.toFixed(1)} MiB`,
    ];
    console.log(`| ${cells.join(' | ')} |`);
  }
  const growth = totals.at(-1) / totals[1];
  console.log(`The last period holds ${growth.toFixed(2)} times the memory of the second, of at most ${MAX_GROWTH}`);
  if (growth > MAX_GROWTH) process.exitCode = 1;
} finally {
  await cleanUp?.();
}
