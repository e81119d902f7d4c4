// Several pages on one server, and a server that comes and goes.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import {
  addMarker,
  Home,
  markerNotes,
  open,
  openAnotherPage,
  post,
  runCommand,
  selectionOptions,
  selectTime,
  settled,
  timeInView,
  track,
  until,
} from './harness.js';

const button = (page, name) => page.getByRole('button', { name, exact: true });
const storedNotes = async (url) =>
  ((await post(url, 'view', { capture: 1 }))?.markers ?? []).map(({ text }) => text).sort();
const showing = (page, notes) =>
  until(`the markers ${notes}`, async () => (await markerNotes(page)).join() === notes.toSorted().join());
const field = (page, name) => page.locator(`input[name=${name}]`);

async function setThreshold(page, name, value) {
  await runCommand(page, 'Set bottleneck thresholds');
  await field(page, name).fill(String(value));
  await field(page, name).blur();
  await page.keyboard.press('Escape');
}

/** Cuts a page off from its server until the returned function is called. The browser logs each failed request. */
async function disconnect({ page, problems }) {
  await page.context().setOffline(true);
  return async () => {
    await page.context().setOffline(false);
    await page.getByRole('contentinfo').getByRole('alert').waitFor({ state: 'detached' });
    problems.splice(0, Infinity, ...problems.filter((problem) => !problem.includes('net::ERR_')));
  };
}

test('two pages share markers and thresholds, and each keeps its own zoom', async (t) => {
  const home = new Home();
  const app = await open(t, { home, files: [home.record('a.oascope')] });
  const [first, second] = [app.page, (await openAnotherPage(t, app.url)).page];
  const whole = await timeInView(first);

  await addMarker(first, 'hitch');
  await second.keyboard.press('w');
  await until('the zoom to be stored', async () => (await post(app.url, 'view', { capture: 1 }))?.window);
  await showing(second, ['hitch']);
  assert.deepEqual(await timeInView(first), whole);
  await first.reload();
  await showing(first, ['hitch']);

  await runCommand(first, 'Set bottleneck thresholds');
  const names = await until('two thresholds', async () => {
    const found = await first.locator('dialog input[name]').evaluateAll((inputs) => inputs.map(({ name }) => name));
    return found.length > 1 && found.slice(0, 2);
  });
  await first.keyboard.press('Escape');
  await Promise.all([setThreshold(first, names[0], 61), setThreshold(second, names[1], 62)]);
  for (const page of [first, second]) {
    await runCommand(page, 'Set bottleneck thresholds');
    const shown = () => Promise.all(names.map((name) => field(page, name).inputValue()));
    await until('both thresholds', async () => (await shown()).join() === '61,62');
  }
  // Before its server ends.
  await second.close();
});

test('offline, no old figure stands under a new selection, and afterwards all catches up', async (t) => {
  const home = new Home();
  const file = home.record('a.oascope');
  const app = await open(t, { home, files: [file] });
  const { page, url } = app;
  const figure = track(page, 'GPU_BUSY').locator('button.figure');
  assert.match(await figure.innerText(), /\d %/);

  const reconnect = await disconnect(app);
  await selectTime(page, 200e6, 230e6);
  await addMarker(page, 'offline');
  await page.getByText('Your changes wait in this page').waitFor();
  assert.doesNotMatch((await figure.allInnerTexts()).join(), /\d/);
  await post(url, 'set_view', { capture: 1, from: {}, view: { markers: [{ time_ns: 9e8, text: 'meanwhile' }] } });

  await reconnect();
  const { GPU_BUSY } = home.json('report', file, ...(await selectionOptions(page))).rows[0].values;
  await figure.getByText(`${GPU_BUSY.toFixed(1)} %`).waitFor();
  await showing(page, ['offline', 'meanwhile']);
  assert.deepEqual(await storedNotes(url), ['meanwhile', 'offline']);
});

test('a recording that was cut short is offered beside a named file, with its marker and filter', async (t) => {
  const home = new Home();
  const first = await open(t, { home });
  await button(first.page, 'Record').click();
  await addMarker(first.page, 'while recording');
  const filter = first.page.getByRole('combobox', { name: 'Show only' });
  await filter.locator('option').nth(1).waitFor({ state: 'attached' });
  await filter.selectOption({ index: 1 });
  const chosen = await filter.locator(':checked').innerText();
  await until('the filter to be stored', async () => {
    const { context, within } = await post(first.url, 'view', { capture: 1 });
    return (context ?? within) !== undefined;
  });
  await first.stop('SIGKILL');

  const { page } = await open(t, { home, files: [home.record('other.oascope', { duration: '100ms' })] });
  await page.getByRole('region', { name: 'Never saved' }).getByRole('button', { name: 'Recover' }).click();
  await showing(page, ['while recording']);
  await settled(page);
  assert.equal(await page.getByRole('combobox', { name: 'Show only' }).locator(':checked').innerText(), chosen);
});

/** A small generator of its own, since `Math.random` takes no seed. */
function randomFrom(seed) {
  return (count) => Math.floor(((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32) * count);
}

test('no acknowledged edit is lost over random edits, reloads, disconnections and restarts', async (t) => {
  const random = randomFrom(Number(process.env.OASCOPE_SEED ?? 7));
  const home = new Home();
  const file = home.record('a.oascope', { duration: '200ms' });
  let server = await home.serve(file);
  await post(server.url, 'set_setting', { key: 'opening', value: { view: 'timeline' } });
  // Each page changes only markers that it made, so the outcome does not depend on the order of arrival.
  const users = [];
  for (const name of 'AB') users.push({ ...(await openAnotherPage(t, server.url)), name, notes: [], reconnect: null });
  t.after(() => server.stop());
  const allNotes = () => users.flatMap(({ notes }) => notes).sort();

  async function comeBack(user) {
    await user.reconnect?.();
    user.reconnect = null;
    const isOwn = (note) => note.startsWith(user.name);
    const isStored = async () => (await storedNotes(server.url)).filter(isOwn).join() === user.notes.toSorted().join();
    await until(`the edits of ${user.name} to be acknowledged`, isStored);
  }

  async function editOne(user, finish) {
    const [note] = user.notes.splice(random(user.notes.length), 1);
    await user.page.getByRole('button', { name: `Marker: ${note}`, exact: true }).dispatchEvent('click');
    await finish();
  }

  const actions = {
    async add(user, note) {
      await addMarker(user.page, note);
      user.notes.push(note);
    },
    async rename(user, note) {
      if (user.notes.length === 0) return;
      await editOne(user, () => user.page.getByRole('textbox', { name: 'Note' }).fill(note));
      await user.page.keyboard.press('Enter');
      user.notes.push(note);
    },
    remove: (user) => user.notes.length > 0 && editOne(user, () => button(user.page, 'Delete').click()),
    async zoom({ page }) {
      for (const key of 'wss') await page.keyboard.press(key);
    },
    disconnect: async (user) => (user.reconnect ??= await disconnect(user)),
    comeBack,
    async reload(user) {
      await comeBack(user);
      await user.page.reload();
      await track(user.page, 'GPU_BUSY').waitFor();
    },
    async restart() {
      for (const user of users) await comeBack(user);
      for (const { page } of users) await page.goto('about:blank');
      await server.stop('SIGKILL');
      server = await home.serve(file);
      for (const { page } of users) await page.goto(server.url);
      for (const { page } of users) await showing(page, allNotes());
    },
  };

  const deck = Object.entries({
    add: 12,
    rename: 4,
    remove: 3,
    zoom: 5,
    disconnect: 6,
    comeBack: 3,
    reload: 3,
    restart: 2,
  }).flatMap(([name, count]) => Array(count).fill(name));
  while (deck.length > 0) {
    const [[name], user] = [deck.splice(random(deck.length), 1), users[random(2)]];
    await actions[name](user, `${user.name}${deck.length}`);
  }

  for (const user of users) await comeBack(user);
  for (const { page } of users) await showing(page, allNotes());
  assert.ok(allNotes().length >= 9);
  const [key] = readdirSync(home.path('data/oascope/views')).filter((name) => name.endsWith('.json'));
  const { view } = JSON.parse(readFileSync(home.path(`data/oascope/views/${key}`)));
  assert.deepEqual(view.markers.map(({ text }) => text).sort(), allNotes());
});
