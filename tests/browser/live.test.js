import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  assertAccessible,
  assertNothingCollides,
  examinePlot,
  nextFrames,
  numberIn,
  open,
  polls,
  settled,
  timeInView,
  track,
  until,
} from './harness.js';

/** The recording of a first launch ends by itself, which a slow machine would reach before the test does. */
function liftTimeLimit(page) {
  return page.route('**/api', (route) => {
    const request = route.request().postDataJSON();
    if (request.command !== 'start_recording') return route.continue();
    assert.ok(request.params.duration_ns > 0);
    return route.continue({ postData: { ...request, params: { ...request.params, duration_ns: undefined } } });
  });
}

async function openLive(t) {
  const { page } = await open(t);
  await page.getByRole('button', { name: 'Start the simulator' }).click();
  return page;
}

async function refreshes(page, count) {
  while (count-- > 0) await page.waitForRequest((request) => request.postData()?.includes('"command":"summary"'));
}

test('a first launch with no GPU runs the simulator, which can be paused, stopped and saved', async (t) => {
  const { page, home } = await open(t, { firstLaunch: true, beforeLoad: liftTimeLimit });
  const button = (name) => page.getByRole('button', { name, exact: true });
  const reports = async () =>
    numberIn(
      await page
        .getByRole('contentinfo')
        .getByText(/reports?, every/)
        .innerText(),
    );

  await page.getByText('This is the simulator').waitFor();
  await page.getByRole('navigation').getByText('Simulated').first().waitFor();
  await until('the first reports', async () => (await reports()) > 0);
  // A view shorter than the recording has to move to keep up.
  for (let zoom = 0; zoom < 4; zoom++) await button('Zoom in').click();
  const following = await timeInView(page);
  await until('the view to follow', async () => (await timeInView(page)).fromNs > following.fromNs);

  await page.keyboard.press('a');
  await button('Follow').waitFor();
  const [paused, count] = [await timeInView(page), await reports()];
  await until('more reports', async () => (await reports()) > count);
  assert.deepEqual(await timeInView(page), paused);
  await button('Follow').click();
  await until('the view to follow again', async () => (await timeInView(page)).toNs > paused.toNs);

  await button('Stop').click();
  await button('Record').waitFor();
  await settled(page);
  await assertNothingCollides(page);
  await assertAccessible(page);
  const shown = await track(page, 'GPU_BUSY').getByRole('button', { name: 'explain' }).innerText();

  await page.keyboard.press('Alt+w');
  const download = page.waitForEvent('download');
  await page.getByRole('dialog', { name: 'Save this capture?' }).getByRole('button', { name: 'Save…' }).click();
  await (await download).saveAs(home.path('saved.oascope'));
  await button('Start the simulator').waitFor();
  assert.doesNotMatch(await page.getByRole('main').innerText(), /sim:ptl/);
  await page.getByRole('contentinfo').getByText('No capture open').waitFor();
  const { device, rows } = home.json('report', home.path('saved.oascope'));
  assert.equal(device.simulated, true);
  assert.equal(shown, `${rows[0].values.GPU_BUSY.toFixed(1)} %`);
});

test('a paused view keeps its picture while the recording goes on', async (t) => {
  const page = await openLive(t);
  const button = (name) => page.getByRole('button', { name, exact: true });
  for (let zoom = 0; zoom < 6; zoom++) await button('Zoom in').click();
  await until('the view to leave the start behind', async () => (await timeInView(page)).fromNs > 1e9);
  await button('Pause').click();
  // Slow replies make a lapse in detail last for some frames.
  await page.route('**/api', async (route) => {
    if (route.request().postDataJSON().command === 'series')
      for (let wait = 0; wait < 3; wait++) await nextFrames(page);
    await route.continue();
  });
  await refreshes(page, 3);

  const pictures = new Set();
  const look = async () => pictures.add(await examinePlot(track(page, 'GPU_BUSY'), ({ data }) => data.join()));
  let isDone = false;
  const looking = (async () => {
    while (!isDone) await look();
  })();
  await refreshes(page, 4);
  isDone = true;
  await looking;
  assert.equal(pictures.size, 1);
  await page.unrouteAll({ behavior: 'ignoreErrors' });
});

test('a live view asks only for what is new, and for nothing while it is hidden', async (t) => {
  const page = await openLive(t);
  const asked = [];
  page.on('request', (request) => asked.push(request.postDataJSON() ?? {}));
  await until('the view to move on', async () => (await timeInView(page)).fromNs > 1e9);
  const scopesOf = (track) => asked.filter(({ params }) => params?.track === track).map(({ params }) => params.scope);
  const { toNs } = await timeInView(page);
  // Each moment is asked for near the view, and for the whole capture, whose buckets now and then get longer.
  const askedNs = (scopes) => scopes.reduce((sum, { from_ns, to_ns }) => sum + Math.min(to_ns, toNs) - from_ns, 0);
  assert.ok(askedNs(scopesOf('contexts')) < 5 * toNs);
  assert.ok(askedNs(scopesOf('bottlenecks')) < 5 * toNs && scopesOf('bottlenecks').length <= 4 + (4 * toNs) / 1e9);

  const setHidden = (value) =>
    page.evaluate((value) => Object.defineProperty(document, 'hidden', { value, configurable: true }), value);
  await setHidden(true);
  // By then, a refresh that was already due has come.
  await polls(page, 3);
  await settled(page);
  const still = await timeInView(page);
  asked.length = 0;
  await polls(page, 1);
  assert.deepEqual(await timeInView(page), still);
  assert.deepEqual([...new Set(asked.map(({ command }) => command))], ['next_events']);
  await setHidden(false);
  await until('the view to catch up', async () => (await timeInView(page)).toNs > still.toNs + 1e9);
});

test('clients appear in a live view, and are fetched only once they are scrolled to', async (t) => {
  const asked = new Set();
  const { page } = await open(t);
  page.on('request', (request) => {
    const { command, params } = request.postDataJSON() ?? {};
    // The sparklines of the Counters panel ask for few buckets.
    if (command === 'series' && params.buckets > 64) for (const symbol of params.counters) asked.add(symbol);
  });
  await page.getByRole('button', { name: 'Start the simulator' }).click();
  const client = page.getByRole('group', { name: 'sim-game: render', exact: true });
  const symbol = await client.getAttribute('data-track');
  await refreshes(page, 2);
  assert.ok(asked.has('GPU_BUSY') && !asked.has(symbol));

  await client.scrollIntoViewIfNeeded();
  await until('the client to be fetched', () => asked.has(symbol));
  await client.getByRole('button', { name: /^[1-9][\d.]* %: explain/ }).waitFor();
});

test('a live view writes neither the title nor a custom property, since WebKit leaks on each', async (t) => {
  const page = await openLive(t);
  await refreshes(page, 1);
  await page.evaluate(() => {
    window.leaks = new Set();
    const leaks = (node) => node.nodeName === 'TITLE' || [...(node.style ?? [])].some((name) => name.startsWith('--'));
    const written = ({ type, target, addedNodes }) =>
      type === 'attributes' || target.nodeName === 'TITLE'
        ? [target]
        : [...addedNodes].flatMap((node) => [node, ...(node.querySelectorAll?.('*') ?? [])]);
    const note = (changes) =>
      changes
        .flatMap(written)
        .filter(leaks)
        .forEach((node) => window.leaks.add(node.outerHTML));
    new MutationObserver(note).observe(document, { subtree: true, childList: true, attributeFilter: ['style'] });
  });

  const tabsOf = (name) => page.getByRole('tablist', { name }).getByRole('tab').all();
  const [details, inspector] = [await tabsOf('Details'), await tabsOf('Inspector')];
  assert.ok(details.length >= inspector.length && inspector.length > 0);
  for (const [index, tab] of details.entries()) {
    await tab.click();
    await inspector[index]?.click();
    await refreshes(page, 2);
    await page.evaluate(() => window.leaks.clear());
    await refreshes(page, 2);
    assert.deepEqual(await page.evaluate(() => [...window.leaks]), [], await tab.innerText());
  }

  // Findings come and go at their own pace, so those on show stand for the new ones.
  await page.getByRole('tab', { name: 'Findings' }).click();
  await page.locator('[data-bottleneck]').first().waitFor();
  const styles = await page
    .locator('[data-bottleneck], [data-bottleneck] *')
    .evaluateAll((all) => all.flatMap((node) => [...node.style]));
  assert.deepEqual(
    styles.filter((name) => name.startsWith('--')),
    [],
  );
});
