// Run by scripts/screenshots.

import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Home, launchBrowser, root, settled, startApp } from './app.js';
import { recordForTour, tour } from './views.js';
import { selectHitch, showPanel, showZones } from './workbench.js';

const { values: options } = parseArgs({
  options: { all: { type: 'string' }, size: { type: 'string', default: '1440x900' } },
});

async function withApp(browser, settings, use) {
  const home = new Home();
  const size = options.size.split('x').map(Number);
  const app = await startApp(browser, { home, files: recordForTour(home), size, ...settings });
  try {
    await use(app);
  } finally {
    await app.stop();
  }
  if (app.problems.length > 0) throw new Error(`The console is not clean:\n${app.problems.join('\n')}`);
}

async function save(page, path) {
  await page.screenshot({ path });
  console.log(path);
}

async function shootReadme({ page }) {
  await selectHitch(page);
  await showPanel(page, 'GPU diagram');
  await page.mouse.move(0, 0);
  await settled(page);
  await save(page, join(root, 'docs/screenshot.png'));
}

async function shootZones({ page }) {
  await showZones(page, 'Names');
  await page
    .getByRole('row', { name: /^Lighting/ })
    .getByTitle('Go to the longest')
    .click();
  await page.mouse.move(0, 0);
  await settled(page);
  await save(page, join(root, 'docs/zones.png'));
}

async function shootChecklist({ page }) {
  await page.getByRole('list', { name: 'What a recording needs' }).waitFor();
  await save(page, join(root, 'docs/first-run.png'));
}

const browser = await launchBrowser();
try {
  if (options.all) {
    mkdirSync(options.all, { recursive: true });
    for (const colorScheme of ['light', 'dark']) {
      await withApp(browser, { colorScheme }, (app) =>
        tour(app, (view) => save(app.page, join(options.all, `${view}-${colorScheme}.png`))),
      );
    }
  } else {
    await withApp(browser, { colorScheme: 'dark', deviceScaleFactor: 2 }, shootReadme);
    await withApp(browser, {}, shootZones);
    await withApp(browser, { home: new Home().boot('bmg,paranoid=1'), files: [], size: [1100, 720] }, shootChecklist);
  }
} finally {
  await browser.close();
}
