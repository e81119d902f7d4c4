// The system's own dialogs, driven with the keyboard as a user would.

import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { until } from '../browser/app.js';
import { homeForSimulator, openWindow } from './window.js';

test('files are opened, saved and kept through native dialogs', async (t) => {
  const home = homeForSimulator();
  const file = home.record('old.oascope', { duration: '100ms' });
  const window = await openWindow(t, home);
  const { desktop } = window;
  const dispatch = async (command, params = {}) =>
    (await window.invoke('dispatch', { request: { command, params } })).result;
  const unsaved = () => readdirSync(home.path('data/oascope/unsaved'));

  async function record() {
    await window.clickButton('Record');
    await until('some reports', async () => (await dispatch('captures')).some((it) => it.live && it.reports > 50));
    await window.clickButton('Stop');
    await window.text('[aria-label=Recording]', /Record$/);
  }

  await t.test('Open reads the chosen file in place', async () => {
    await window.text('main', /Start recording|simulator/);
    await desktop.press(/oascope$/, 'ctrl+o');
    await desktop.choosePath(/^Open captures/, file, 'o');
    await window.text('nav', /old\.oascope/);
    assert.equal((await dispatch('captures'))[0].location, file);
  });

  await t.test('Save can be cancelled, and then moves the recording to the chosen place', async () => {
    await record();
    await desktop.press(/oascope$/, 'ctrl+s');
    await desktop.answer(/^Save/, 'Escape');
    assert.equal(unsaved().length, 1);
    await desktop.press(/oascope$/, 'ctrl+s');
    await desktop.choosePath(/^Save/, home.path('new.oascope'), 's');
    await window.text('nav', /new\.oascope/);
    assert.deepEqual(unsaved(), []);
    assert.ok(home.json('report', home.path('new.oascope')).rows[0].values.GpuTime > 0);
  });

  await t.test('closing asks about notes, which a session then keeps', async () => {
    await dispatch('update_session', { notes: 'Not yet saved' });
    await desktop.close(/oascope$/);
    await desktop.answer(/^The session is not saved/, 'Escape');
    await desktop.press(/oascope$/, 'ctrl+shift+s');
    await window.clickButton('Save…');
    const path = home.path('work.oasession');
    await desktop.choosePath(/^Save/, path, 's');
    await until('the session', () => existsSync(path));
    const { notes, captures } = JSON.parse(readFileSync(path));
    assert.deepEqual([notes, captures.map(({ path }) => path)], ['Not yet saved', ['old.oascope', 'new.oascope']]);
  });

  await t.test('closing asks about a recording, and keeps it', async () => {
    await record();
    await desktop.close(/oascope$/);
    await desktop.answer(/^These recordings are not saved/, 'Escape');
    assert.equal((await dispatch('captures')).length, 3);
    await desktop.close(/oascope$/);
    await desktop.answer(/^These recordings are not saved/, 'Return');
    await desktop.gone(/oascope$/);
    assert.equal(unsaved().length, 1);
  });
});
