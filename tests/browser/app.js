// Starts the real program and a real browser. Tests, the benchmark and the screenshots all go through here.

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

export const root = fileURLToPath(new URL('../..', import.meta.url));
const program = process.env.OASCOPE_BIN ?? join(root, 'target/debug/oascope');
/** A built UI to serve in place of the embedded one, which spares a build of the program. */
const uiOption = process.env.OASCOPE_UI ? ['--ui', process.env.OASCOPE_UI] : [];

/** Generous, for a loaded machine: every wait is for a condition, so a quick machine loses nothing. */
export const PATIENCE_MS = 1000 * Number(process.env.OASCOPE_PATIENCE_S ?? 60);

/** A user's home that no other test shares, and the program as that user runs it. */
export class Home {
  folder = mkdtempSync(join(tmpdir(), 'oascope-'));
  env = {
    ...process.env,
    OASCOPE_METRICS: undefined,
    XDG_CACHE_HOME: this.path('cache'),
    XDG_CONFIG_HOME: this.path('config'),
    XDG_DATA_HOME: this.path('data'),
  };

  constructor() {
    process.on('exit', () => rmSync(this.folder, { recursive: true, force: true }));
  }

  path(name) {
    return join(this.folder, name);
  }

  /** Gives the program a fake kernel with these GPUs, as `tests/fake-kernel/boot` names them. */
  boot(...gpus) {
    const machine = this.path('machine');
    execFileSync(join(root, 'tests/fake-kernel/boot'), [machine, ...gpus]);
    Object.assign(this.env, { FAKE_KERNEL: machine, LD_PRELOAD: join(machine, 'kernel.so') });
    return this;
  }

  run(...args) {
    return execFileSync(program, args.map(String), {
      env: this.env,
      encoding: 'utf8',
      stdio: 'pipe',
      maxBuffer: 2 ** 30,
    });
  }

  /** Runs a script in the home's folder, with the program on the path. */
  shell(script) {
    const env = { ...this.env, PATH: `${dirname(resolve(program))}${delimiter}${this.env.PATH}` };
    execFileSync('bash', ['-ec', script], { env, cwd: this.folder, stdio: 'pipe' });
  }

  json(...args) {
    return JSON.parse(this.run(...args, '--format', 'json'));
  }

  /** Records the simulator, and returns the file's path. */
  record(
    name,
    { device = 'sim:ptl', set = 'RenderBasic', workload = 'game', duration = '1s', period = '1ms', seed = 1 } = {},
  ) {
    const options = Object.entries({ device, set, workload, duration, period, seed }).flatMap(([key, value]) => [
      `--${key}`,
      value,
    ]);
    this.run('record', ...options, '--unpaced', '-o', this.path(name));
    return this.path(name);
  }

  async serve(...args) {
    const server = spawn(program, ['serve', '--port', '0', ...uiOption, ...args], {
      env: this.env,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    let errors = '';
    server.stderr.on('data', (text) => (errors += text));
    const exited = once(server, 'exit');
    const stop = (signal) => (server.kill(signal), exited);
    for await (const url of createInterface(server.stdout)) return { url, stop };
    await exited;
    throw new Error(`oascope serve printed no URL: ${errors}`);
  }
}

export function launchBrowser() {
  const executablePath =
    process.env.CHROMIUM ??
    process.env.PATH.split(delimiter)
      .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)))
      .find(existsSync);
  if (!executablePath) throw new Error('Chromium is not on PATH. Run scripts/setup, or name it in $CHROMIUM.');
  return chromium.launch({
    executablePath,
    args: ['--disable-gpu', '--disable-quic'],
    ignoreDefaultArgs: ['--hide-scrollbars'],
  });
}

/**
 * Serves `files` and opens the workbench. `problems` gathers whatever the page logs as an error or warning.
 * `firstLaunch` lets the simulator start by itself, and `beforeLoad` gets the page while it is blank.
 * Captures open on the timeline with every panel open, unless `usualLayout` leaves both as a new user has them.
 * Other options go to Playwright's `newContext`.
 */
export async function startApp(browser, settings = {}) {
  const { home = new Home(), files = [], firstLaunch = false, usualLayout = false, ...options } = settings;
  const server = await home.serve(...files);
  try {
    if (!firstLaunch) await post(server.url, 'set_setting', { key: 'introduction', value: { seen: true } });
    const panels = { sidebarOpen: true, bottomOpen: true, inspectorOpen: true };
    if (!usualLayout) {
      await post(server.url, 'set_setting', { key: 'layout', from: {}, value: panels });
      await post(server.url, 'set_setting', { key: 'opening', value: { view: 'timeline' } });
    }
    const { page, problems, close } = await loadPage(browser, server.url, { settles: !firstLaunch, ...options });
    const stop = async (signal) => {
      await close();
      await server.stop(signal);
    };
    return { page, url: server.url, home, problems, stop };
  } catch (error) {
    await server.stop();
    throw error;
  }
}

/** Opens the workbench of a running server, in a browser context of its own. */
export async function loadPage(browser, url, { size = [1280, 720], settles = true, beforeLoad, ...options } = {}) {
  const context = await browser.newContext({
    viewport: { width: size[0], height: size[1] },
    // With no easing, the view is where it was sent by the next frame.
    reducedMotion: 'reduce',
    permissions: ['clipboard-read', 'clipboard-write'],
    ...options,
  });
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.stack));
  page.on('console', (message) => ['error', 'warning'].includes(message.type()) && problems.push(message.text()));
  watchRequests(page);
  // Playwright starts to catch file choosers only a moment after someone listens for them.
  page.on('filechooser', () => undefined);
  try {
    await beforeLoad?.(page);
    await page.goto(url);
    await page.getByRole('main').waitFor();
    if (settles) await settled(page);
  } catch (error) {
    await context.close();
    throw new Error(`The workbench did not start: ${problems.join('\n')}`, { cause: error });
  }
  return { page, problems, close: () => context.close() };
}

export async function post(pageUrl, command, params) {
  const headers = { Authorization: `Bearer ${new URL(pageUrl).searchParams.get('token')}` };
  const body = JSON.stringify({ command, params });
  const reply = await (await fetch(new URL('/api', pageUrl), { method: 'POST', headers, body })).text();
  if (!reply.startsWith('{"result"')) throw new Error(`${command} failed: ${reply}`);
  return JSON.parse(reply).result;
}

const traffic = new WeakMap();

function watchRequests(page) {
  const state = { pending: new Set(), count: 0 };
  traffic.set(page, state);
  page.on('request', (request) => {
    if (request.url().endsWith('/api') && request.postData()?.includes('"next_events"')) return;
    state.pending.add(request);
    state.count++;
  });
  page.on('requestfinished', (request) => state.pending.delete(request));
  page.on('requestfailed', (request) => state.pending.delete(request));
}

export function nextFrames(page) {
  return page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done)))),
  );
}

/** Waits until the page has asked for nothing over two frames. A page that is recording never gets there. */
export async function settled(page) {
  const state = traffic.get(page);
  await until('the page to stop asking for data', async () => {
    // A view that comes to rest asks for full detail, and the painter answers in its own time.
    const isAtWork = () => page.locator('[data-moving], [data-behind]').count();
    if (await isAtWork()) return false;
    const [wasIdle, count] = [state.pending.size === 0, state.count];
    await nextFrames(page);
    return wasIdle && state.count === count && !(await isAtWork());
  });
}

/** Asks `condition` again until it gives something true, and returns that. */
export async function until(what, condition, patienceMs = PATIENCE_MS) {
  const deadline = Date.now() + patienceMs;
  for (;;) {
    const result = await condition();
    if (result) return result;
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}.`);
    await new Promise((done) => setTimeout(done, 25));
  }
}
