// Run by scripts/bench-ui.
//
// A frame's time is all that the page's thread did from one animation frame to the next, by Chromium's own trace:
// events, replies, script, painting the canvases, style and layout. Only frames in which the view moved count.

import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { Home, launchBrowser, settled, startApp, until } from './app.js';
import { assertSpikeShows, plantSpike, SPIKED_COUNTER } from './spike.js';
import { isDrawn, pointAt, runCommand, showOnlyTracks, timeInView, track, withholdReplies } from './workbench.js';

const TRACKS = 40;
const BUDGET_MS = 16;
const HOLD_MS = 1500;
const FRAME_MARK = 'oascope frame';

const { values: options } = parseArgs({
  options: { reports: { type: 'string', default: '10000000' }, size: { type: 'string', default: '2560x1440' } },
});

function recordCapture(home) {
  const period = '10us';
  // The hardware's periods are powers of two, so a short run tells how many reports a second there really are.
  const { rows } = home.json('report', home.record('probe.oascope', { period, duration: '20ms' }), '--by', 'report');
  const durationMs = Math.ceil((20 * Number(options.reports)) / rows.length);
  const path = home.record('long.oascope', { period, duration: `${durationMs}ms` });
  plantSpike(path, rows.length);
  return path;
}

async function hold(page, key) {
  await page.keyboard.down(key);
  await sleep(HOLD_MS);
  await page.keyboard.up(key);
}

async function turnWheel(page, modifier, step) {
  await page.keyboard.down(modifier);
  for (let turn = 0; turn < 25; turn++) await page.mouse.wheel(0, step);
  await page.keyboard.up(modifier);
}

const MOVES = {
  'Zoom with W and S': async (page) => {
    for (const key of 'wwssw') await hold(page, key);
  },
  'Pan with A and D': async (page) => {
    for (const key of 'adda') await hold(page, key);
  },
  'Zoom and pan with the wheel': async (page) => {
    for (const step of [-25, 25]) {
      await turnWheel(page, 'Control', step);
      await turnWheel(page, 'Shift', 4 * step);
    }
  },
};

/** Each frame's milliseconds, in rising order. `cpu` leaves out the time that other programs took from the thread. */
async function frameTimes(browser, page, move) {
  await browser.startTracing(page, { categories: ['devtools.timeline', 'disabled-by-default-devtools.timeline'] });
  await move(page);
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const marks = traceEvents.filter(({ args }) => args?.data?.message?.startsWith(FRAME_MARK));
  const [{ pid, tid }] = marks.sort((a, b) => a.ts - b.ts);
  const tasks = traceEvents.filter((event) => event.name === 'RunTask' && event.pid === pid && event.tid === tid);
  const times = marks.slice(1).flatMap((mark, index) => {
    const before = marks[index];
    if (mark.args.data.message === before.args.data.message) return [];
    const overlapUs = ({ ts, dur = 0 }) => Math.max(0, Math.min(ts + dur, mark.ts) - Math.max(ts, before.ts));
    return { busy: tasks.reduce((sum, task) => sum + overlapUs(task), 0) / 1000, cpu: (mark.tts - before.tts) / 1000 };
  });
  const sorted = (clock) => times.map((time) => time[clock]).sort((a, b) => a - b);
  return { busy: sorted('busy'), cpu: sorted('cpu') };
}

const percentile = (sorted, percent) => sorted[Math.ceil((percent / 100) * sorted.length) - 1];

function markFrames(name) {
  const axis = document.querySelector('[data-window]');
  const mark = () => {
    console.timeStamp(`${name} ${axis.dataset.window}`);
    requestAnimationFrame(mark);
  };
  mark();
}

/** With no reply ever coming, the view still goes where it is sent, and has something to show there. */
async function assertNeverWaits(page) {
  const release = await withholdReplies(page);
  for (const key of 'wds') {
    const before = await timeInView(page);
    await hold(page, key);
    assert.notDeepEqual(await timeInView(page), before);
    assert.ok(await isDrawn(track(page, SPIKED_COUNTER)), `after ${key} the track has holes`);
  }
  await release();
}

const home = new Home();
const path = recordCapture(home);
const browser = await launchBrowser();
const size = options.size.split('x').map(Number);
const { page, stop, problems } = await startApp(browser, { home, files: [path], size, reducedMotion: 'no-preference' });
try {
  await until('the capture to open', () => page.locator('[data-track]').count());
  const measured = home.json('counters', 'RenderBasic', '--platform', 'ptl').map(({ symbol }) => symbol);
  const symbols = [...new Set([SPIKED_COUNTER, ...measured.toReversed()])].slice(0, TRACKS);
  await runCommand(page, 'Show or hide the bottom panel');
  await showOnlyTracks(page, symbols);
  for (let press = 0; press < 3; press++) await page.keyboard.press('Shift+T');
  await settled(page);

  console.log(
    await page
      .getByRole('contentinfo')
      .getByText(/reports,/)
      .innerText(),
  );
  const onScreen = await page.locator('[data-track] canvas').count();
  console.log(`${TRACKS} tracks, ${onScreen} of them drawn at ${options.size}. Chromium ${browser.version()}, no GPU.`);
  await track(page, SPIKED_COUNTER).scrollIntoViewIfNeeded();
  await settled(page);
  await assertSpikeShows(page, home, path);
  console.log('A spike one report wide shows when fully zoomed out.');

  await page.evaluate(markFrames, FRAME_MARK);
  await page.mouse.move(...(await pointAt(page, track(page, SPIKED_COUNTER), (await timeInView(page)).toNs * 0.6)));
  console.log('\n| Movement | Frames | Median | 95th percentile | Longest | 95th percentile, CPU time |');
  console.log('|---|--:|--:|--:|--:|--:|');
  for (const [name, move] of Object.entries(MOVES)) {
    const { busy, cpu } = await frameTimes(browser, page, move);
    const times = [percentile(busy, 50), percentile(busy, 95), busy.at(-1), percentile(cpu, 95)];
    console.log(`| ${name} | ${busy.length} | ${times.map((ms) => `${ms.toFixed(1)} ms`).join(' | ')} |`);
    if (percentile(busy, 95) >= BUDGET_MS) process.exitCode = 1;
  }
  console.log(`\nThe 95th percentile is ${process.exitCode ? 'not ' : ''}always under ${BUDGET_MS} ms.`);

  await assertNeverWaits(page);
  console.log('With every reply withheld, the view still moves and the tracks stay drawn.');
  assert.deepEqual(problems, []);
} finally {
  await stop();
  await browser.close();
}
