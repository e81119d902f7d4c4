// Opens the real desktop window on a display of its own, and drives it through WebKitWebDriver.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { Home, PATIENCE_MS, root, until } from '../browser/app.js';
import { Desktop } from './desktop.js';

const program = process.env.OASCOPE_DESKTOP_BIN ?? join(root, 'target/debug/oascope-desktop');

/** A home in which Record starts the simulated game. */
export function homeForSimulator() {
  const home = new Home();
  mkdirSync(home.path('config/oascope'), { recursive: true });
  // Named here, so that a machine with a GPU runs the same test.
  const recording = { device: 'sim:ptl', sets: ['RenderBasic'], periodNs: 1e6, workload: 'game' };
  const settings = { introduction: { seen: true }, opening: { view: 'timeline' }, recording };
  writeFileSync(home.path('config/oascope/settings.json'), JSON.stringify({ version: 1, settings }));
  return home;
}

/** Opens the window as the user of `home`, with `files` on its command line. It closes when the test ends. */
export async function openWindow(t, home, files = []) {
  const cleanUps = [];
  t.after(async () => {
    for (const cleanUp of cleanUps.toReversed()) await cleanUp();
  });
  const start = async (name, args, options) => {
    const child = spawn(name, args, options);
    await once(child, 'spawn');
    const exited = once(child, 'exit');
    cleanUps.push(() => (child.kill(), exited));
    return child;
  };

  const xvfb = await start('Xvfb', ['-displayfd', '1', '-screen', '0', '1440x900x24', '-nolisten', 'tcp'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [display] = await once(createInterface(xvfb.stdout), 'line');
  const env = {
    ...home.env,
    DISPLAY: `:${display}`,
    GDK_BACKEND: 'x11',
    NO_AT_BRIDGE: '1',
    TAURI_WEBVIEW_AUTOMATION: 'true',
    WEBKIT_DISABLE_DMABUF_RENDERER: '1',
  };
  const desktop = new Desktop(env);
  await start('openbox', ['--sm-disable'], { env, stdio: 'ignore' });
  await desktop.ready();
  const port = await freePort();
  await start('WebKitWebDriver', [`--port=${port}`], { env, stdio: 'ignore' });
  const driver = `http://127.0.0.1:${port}`;
  await until('WebKitWebDriver to listen', () => send('GET', `${driver}/status`).catch(() => null));

  const capabilities = { alwaysMatch: { 'webkitgtk:browserOptions': { binary: program, args: files } } };
  const { sessionId } = await send('POST', `${driver}/session`, { capabilities });
  const window = new DesktopWindow(`${driver}/session/${sessionId}`, env.DISPLAY, desktop);
  // The test may have ended the program, and the session with it.
  cleanUps.push(() => window.close().catch(() => undefined));
  return window;
}

class DesktopWindow {
  #session;
  #closing;

  constructor(session, display, desktop) {
    this.#session = session;
    this.display = display;
    this.desktop = desktop;
  }

  /** Runs a function in the page, and gives what it returns or resolves to. */
  evaluate(pageFunction, ...args) {
    const script = `return (${pageFunction})(...arguments)`;
    return send('POST', `${this.#session}/execute/sync`, { script, args });
  }

  /** The text of the first element that matches a selector, once that text matches `pattern`. */
  text(selector, pattern = /./) {
    return until(`${selector} to show ${pattern}`, async () => {
      const text = await this.evaluate((selector) => document.querySelector(selector)?.innerText ?? '', selector);
      return pattern.test(text.trim()) && text.trim();
    });
  }

  async clickButton(name) {
    const find = (name) =>
      [...document.querySelectorAll('button:enabled')].find((button) => button.innerText.trim() === name);
    const element = await until(`the button ${name}`, () => this.evaluate(find, name));
    await send('POST', `${this.#session}/element/${Object.values(element)[0]}/click`, {});
  }

  /** Sends a command as the page does, and gives `{ result }` or `{ refusal }`. */
  invoke(command, payload) {
    const invoke = (command, payload) =>
      window.__TAURI_INTERNALS__.invoke(command, payload).then(
        (result) => ({ result: result instanceof ArrayBuffer ? { bytes: result.byteLength } : result }),
        (refusal) => ({ refusal }),
      );
    return this.evaluate(invoke, command, payload);
  }

  close() {
    return (this.#closing ??= send('DELETE', this.#session));
  }
}

async function send(method, url, body) {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const response = await fetch(url, { method, body: body && JSON.stringify(body), signal });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${method} ${url}: ${value.error}: ${value.message}`);
  return value;
}

/** WebKitWebDriver cannot pick a port itself. */
async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}
