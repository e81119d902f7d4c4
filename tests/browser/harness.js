// For tests: `const { page, home } = await open(t, { files })`. The test fails if the page logs an error or a warning.

import assert from 'node:assert/strict';
import { after } from 'node:test';
import { launchBrowser, loadPage, startApp } from './app.js';

export { Home, nextFrames, post, root, settled, until } from './app.js';
export * from './checks.js';
export * from './workbench.js';

let launching;
after(async () => (await launching)?.close());

/** Takes the options of `startApp`, and stops the app when the test ends. */
export async function open(t, options) {
  const app = await startApp(await (launching ??= launchBrowser()), options);
  t.after(async () => {
    await app.stop();
    assert.deepEqual(app.problems, [], 'the console is not clean');
  });
  return app;
}

/** One more page on a server that is running already. */
export async function openAnotherPage(t, url) {
  const loaded = await loadPage(await (launching ??= launchBrowser()), url);
  t.after(async () => {
    await loaded.close();
    assert.deepEqual(loaded.problems, [], 'the console is not clean');
  });
  return loaded;
}
