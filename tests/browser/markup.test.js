import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { Home, open, showPanel } from './harness.js';

const markup = (word) => `<img src=x><b>${word}`;
const inXml = (text) => text.replaceAll('<', '&lt;');

test('markup in a file name, a set, a counter, a kernel or a note shows as text', async (t) => {
  const home = new Home();
  const xml = `<metrics><set symbol_name="${inXml(markup('set'))}" hw_config_guid="1">
    <counter symbol_name="GpuCoreClocks" data_type="uint64" units="cycles" equation="GPU_CLOCK 0 READ"/>
    <counter symbol_name="GPU_BUSY" name="${inXml(markup('counter'))}" data_type="float" units="percent"
      equation="PEC 32 READ 100 UMUL $GpuCoreClocks FDIV"/>
    <register_config type="NOA"><register address="0x13000" value="0x1"/></register_config></set></metrics>`;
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
  await showPanel(page, 'Zones');
  await assertShown('kernel', page.getByRole('grid', { name: 'Zones' }));
});
