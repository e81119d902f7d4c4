import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Home, open, root, showPanel } from './harness.js';

const markup = (word) => `<img src=x><b>${word}`;
const inXml = (text) => text.replaceAll('<', '&lt;');

test('markup in a file name, a set, a counter, a kernel or a note shows as text', async (t) => {
  const home = new Home();
  const xml = readFileSync(join(root, 'metrics/oa-ptl.xml'), 'utf8')
    .replaceAll('name="RenderBasic"', `name="${inXml(markup('set'))}"`)
    .replace('name="GPU Busy"', `name="${inXml(markup('counter'))}"`);
  writeFileSync(home.path('oa-ptl.xml'), xml);
  home.env.OASCOPE_METRICS = home.path('oa-ptl.xml');
  writeFileSync(home.path('kernels.csv'), `Dispatch_Id,Kernel_Name,SQ_WAVES\n0,${markup('kernel')},64\n`);
  const files = [
    home.record(`${markup('file')}.oascope`, { set: markup('set'), duration: '100ms' }),
    home.path('kernels.csv'),
  ];
  const { page } = await open(t, { home, files });
  const assertShown = async (word, within = page) => {
    await within.getByText(markup(word)).first().waitFor();
    assert.equal(await page.locator('b, img[src=x]').count(), 0);
  };

  await assertShown('file', page.getByRole('navigation'));
  await assertShown('counter', page.getByRole('region', { name: 'Timeline' }));
  await showPanel(page, 'Capture');
  await assertShown('set', page.getByRole('tabpanel', { name: 'Capture' }));
  await assertShown('set', page.getByRole('contentinfo'));

  await page.keyboard.press('m');
  await page.getByRole('textbox', { name: 'Note' }).fill(markup('note'));
  await page.keyboard.press('Enter');
  await showPanel(page, 'Markers');
  await assertShown('note', page.getByRole('grid', { name: 'Markers' }));

  await page.keyboard.press('Control+k');
  await page.keyboard.type('img src');
  await assertShown('counter', page.getByRole('dialog'));
  await page.keyboard.press('Escape');

  await page.getByRole('button', { name: 'kernels.csv', exact: true }).click();
  await showPanel(page, 'Contexts');
  await assertShown('kernel');
});
