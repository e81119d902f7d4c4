// Run by scripts/bench-ui.
//
// The floor is a bare page that fills a canvas of the timeline's size anew in each frame. Both are measured from
// Chromium's own trace, in the frames in which the picture changed:
//
// - Work is all that a thread did from one of its frames to the next: events, replies, script, painting, style and layout.
//   The page's thread and the painter's run side by side, so the busier one sets the pace.
// - A step is the time from one picture to the next. The display's 16.7 ms is its least.

import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { Home, launchBrowser, settled, startApp, until } from './app.js';
import { assertSpikeShows, plantSpike, SPIKED_COUNTER } from './spike.js';
import { isDrawn, pointAt, runCommand, showOnlyTracks, timeInView, track, withholdReplies } from './workbench.js';

const TRACKS = 40;
const BUDGET_MS = 16;
const HOLD_MS = 1500;
const TIMES_THE_FLOOR = 1.5;
const FLOOR_MS = 5000;
const MARKS = { frame: 'oascope frame', picture: 'oascope picture' };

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

const percentile = (numbers, percent) =>
  numbers.toSorted((a, b) => a - b)[Math.ceil((percent / 100) * numbers.length) - 1];

/** What a thread did between each of its marks and the next. `cpu` leaves out the time that other programs took from it. */
function spansOf(traceEvents, name) {
  const marks = traceEvents.filter(({ args }) => args?.data?.message?.startsWith(name)).sort((a, b) => a.ts - b.ts);
  const [{ pid, tid } = {}] = marks;
  const tasks = traceEvents.filter((event) => event.name === 'RunTask' && event.pid === pid && event.tid === tid);
  return marks.slice(1).map((mark, index) => {
    const before = marks[index];
    const overlapUs = ({ ts, dur = 0 }) => Math.max(0, Math.min(ts + dur, mark.ts) - Math.max(ts, before.ts));
    return {
      from: before.ts,
      to: mark.ts,
      moved: mark.args.data.message !== before.args.data.message,
      step: (mark.ts - before.ts) / 1000,
      work: tasks.reduce((sum, task) => sum + overlapUs(task), 0) / 1000,
      cpu: (mark.tts - before.tts) / 1000,
    };
  });
}

async function trace(browser, page, move) {
  await browser.startTracing(page, { categories: ['devtools.timeline', 'disabled-by-default-devtools.timeline'] });
  await move(page);
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const all = spansOf(traceEvents, MARKS.frame);
  // A picture may wait for as long as the view stands still.
  const isInMotion = ({ from, to }) => all.every((frame) => frame.moved || frame.to <= from || frame.from >= to);
  return { frames: all.filter(({ moved }) => moved), pictures: spansOf(traceEvents, MARKS.picture).filter(isInMotion) };
}

const slow = (spans, measure) =>
  percentile(
    spans.map((span) => span[measure]),
    95,
  );

/** Two marks differ if the painter was given a scene between them, or still had one. */
function markFrames(name) {
  const { postMessage } = Worker.prototype;
  let changes = 0;
  Worker.prototype.postMessage = function (...message) {
    changes++;
    postMessage.apply(this, message);
  };
  const surface = document.querySelector('[aria-label=Timeline] canvas');
  const mark = () => {
    if (surface.hasAttribute('data-behind')) changes++;
    console.timeStamp(`${name} ${changes}`);
    requestAnimationFrame(mark);
  };
  mark();
}

function repaintForever([name, width, height]) {
  const canvas = document.body.appendChild(Object.assign(document.createElement('canvas'), { width, height }));
  const context = canvas.getContext('2d', { alpha: false, willReadFrequently: true });
  const image = new ImageData(width, height);
  const paint = (nowMs) => {
    console.timeStamp(`${name} ${nowMs}`);
    new Int32Array(image.data.buffer).fill(0xff000000 | nowMs);
    context.putImageData(image, 0, 0);
    requestAnimationFrame(paint);
  };
  requestAnimationFrame(paint);
}

async function measureFloor(browser, [width, height], surface) {
  const page = await browser.newPage({ viewport: { width, height } });
  await page.evaluate(repaintForever, [MARKS.frame, Math.round(surface.width), Math.round(surface.height)]);
  const { frames } = await trace(browser, page, () => sleep(FLOOR_MS));
  await page.close();
  return frames;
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
  const onScreen = await page.locator('[data-track] [data-plot]').count();
  console.log(`${TRACKS} tracks, ${onScreen} of them drawn at ${options.size}. Chromium ${browser.version()}, no GPU.`);
  await track(page, SPIKED_COUNTER).scrollIntoViewIfNeeded();
  await settled(page);
  await assertSpikeShows(page, home, path);
  console.log('A spike one report wide shows when fully zoomed out.');

  const surface = await page.getByRole('region', { name: 'Timeline' }).locator('canvas').boundingBox();
  const floor = await measureFloor(browser, size, surface);
  const [maxWork, maxStep] = ['work', 'step'].map((measure) =>
    Math.max(BUDGET_MS, TIMES_THE_FLOOR * slow(floor, measure)),
  );
  const ms = (figure, limit = Infinity) => {
    if (!(figure <= limit)) process.exitCode = 1;
    return `${figure.toFixed(1)} ms${figure <= limit ? '' : ' MISSED'}`;
  };
  const show = (...cells) => console.log(`| ${cells.join(' | ')} |`);
  console.log(`\n95th percentiles, on a surface of ${surface.width}x${surface.height}:\n`);
  show('Movement', 'Pictures', 'Work of the page', 'Work of the painter', 'Step', 'CPU time of page, painter');
  console.log('|---|--:|--:|--:|--:|--:|');
  show('The floor', floor.length, ms(slow(floor, 'work')), '', ms(slow(floor, 'step')), ms(slow(floor, 'cpu')));
  show('Target', '', ms(maxWork), ms(maxWork), ms(maxStep), '');

  await page.evaluate(markFrames, MARKS.frame);
  await page.workers()[0].evaluate((name) => addEventListener('message', () => console.timeStamp(name)), MARKS.picture);
  await page.mouse.move(...(await pointAt(page, track(page, SPIKED_COUNTER), (await timeInView(page)).toNs * 0.6)));
  for (const [name, move] of Object.entries(MOVES)) {
    const { frames, pictures } = await trace(browser, page, move);
    const work = [frames, pictures].map((spans) => ms(slow(spans, 'work'), maxWork));
    const cpu = [frames, pictures].map((spans) => ms(slow(spans, 'cpu')));
    show(name, pictures.length, ...work, ms(slow(pictures, 'step'), maxStep), cpu.join(', '));
    await settled(page);
  }
  console.log();

  await assertNeverWaits(page);
  console.log('With every reply withheld, the view still moves and the tracks stay drawn.');
  assert.deepEqual(problems, []);
} finally {
  await stop();
  await browser.close();
}
