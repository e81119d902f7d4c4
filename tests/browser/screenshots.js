// Run by scripts/screenshots.

import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Home, launchBrowser, root, settled, startApp } from './app.js';
import { recordForTour, tour } from './views.js';
import { runCommand, showPanel, showZones } from './workbench.js';

const { values: options } = parseArgs({
  options: { all: { type: 'string' }, size: { type: 'string', default: '1440x810' } },
});

async function withApp(browser, settings, use) {
  const home = new Home();
  const size = options.size.split('x').map(Number);
  const { record = recordForTour, ...others } = settings;
  const app = await startApp(browser, { home, files: record(home), size, ...others });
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

const picture = (name) => join(root, 'docs/pictures', `${name}.png`);

async function shoot(page, name) {
  await page.mouse.move(0, 0);
  await page.evaluate(() => document.activeElement.blur());
  await settled(page);
  await save(page, picture(name));
}

/** Runs the lines of a guide that record the simulator, so that its pictures show what its reader gets. */
const asInGuide = (name) => (home) => {
  const blocks = readFileSync(join(root, 'docs/guides', `${name}.md`), 'utf8').split('```sh\n');
  home.shell(blocks[1].split('```')[0]);
  return readdirSync(home.folder)
    .filter((file) => file.endsWith('.oascope'))
    .map((file) => home.path(file));
};

async function shootGame({ page }) {
  await shoot(page, 'summary');
  await page.getByRole('list', { name: 'Hitches by cause' }).getByRole('button').first().click();
  await showPanel(page, 'Findings');
  await shoot(page, 'hitch');
}

async function shootZones({ page }) {
  await showZones(page, 'Names');
  await page
    .getByRole('row', { name: /^Lighting/ })
    .getByTitle('Go to the longest')
    .click();
  await shoot(page, 'zones');
}

function recordTwoBuilds(home) {
  const runs = 'oascope record --device sim:ptl --unpaced --uncapped --duration 3s';
  home.shell(`${runs} -o main.oascope; ${runs} --seed 2 --longer-pass Lighting=33% -o branch.oascope`);
  return [home.path('main.oascope'), home.path('branch.oascope')];
}

async function shootComparison({ page }) {
  await page.getByRole('navigation').getByText('branch').click();
  await runCommand(page, 'Compare captures');
  await page.getByRole('region', { name: 'Why' }).waitFor();
  await shoot(page, 'compare');
}

async function shootChecklist({ page }) {
  await page.getByRole('list', { name: 'What a recording needs' }).waitFor();
  await save(page, picture('first-run'));
}

function chartDay() {
  const home = new Home();
  const counters = 'GPU_BUSY,GpuActualFrequency,GpuTemperature,GpuThrottled';
  home.run('export', ...asInGuide('a-day')(home), '--counters', counters, '--size', '1200x520', '-o', picture('day'));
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
    const asNewUser = { usualLayout: true, deviceScaleFactor: 1.5 };
    await withApp(browser, { ...asNewUser, record: asInGuide('stutter'), colorScheme: 'dark' }, shootGame);
    await withApp(browser, { ...asNewUser, record: asInGuide('slow-kernel') }, ({ page }) => shoot(page, 'kernels'));
    await withApp(browser, { ...asNewUser, record: recordTwoBuilds }, shootComparison);
    await withApp(browser, {}, shootZones);
    await withApp(browser, { home: new Home().boot('bmg,paranoid=1'), files: [], size: [1100, 720] }, shootChecklist);
    chartDay();
  }
} finally {
  await browser.close();
}
