// What a user does in the workbench, and what they read off it.

import { nextFrames, settled } from './app.js';

export async function runCommand(page, title) {
  await page.keyboard.press('Control+k');
  await page.getByRole('combobox', { name: 'Search commands' }).fill(title);
  await page.keyboard.press('Enter');
}

export async function showPanel(page, title) {
  await page.getByRole('tab', { name: title }).click();
  await settled(page);
}

export async function showView(page, title) {
  await page.getByRole('group', { name: 'View', exact: true }).getByText(title).click();
  await settled(page);
}

/** Gives what `use` makes of a field of the dialog that sets up the next recording. */
export async function withRecordingField(page, label, use) {
  await page.getByRole('button', { name: 'Choose what to record' }).click();
  const dialog = page.getByRole('dialog', { name: 'Next recording' });
  const result = await use(dialog.getByRole('combobox', { name: label, exact: true }));
  await dialog.getByRole('button', { name: 'Done' }).click();
  return result;
}

export const recordingChoice = (page, label) => withRecordingField(page, label, (field) => field.inputValue());

/** The comparison opens on its reasons. */
export async function showAllCounters(page) {
  await page.getByRole('tab', { name: 'All counters' }).click();
  await page.getByRole('grid', { name: 'Changes' }).waitFor();
}

/** The row of the track whose first counter has this symbol. */
export const track = (page, symbol) => page.locator(`[data-track="${symbol}"]`);

export const trackOrder = (page) =>
  page.locator('[data-track]').evaluateAll((rows) => rows.map((row) => row.dataset.track));

async function rangeIn(page, attribute) {
  // The view moves on the frame after a key or a click.
  await nextFrames(page);
  const [fromNs, toNs] = (await page.locator(`[${attribute}]`).getAttribute(attribute)).split(' ').map(Number);
  return { fromNs, toNs };
}

export const timeInView = (page) => rangeIn(page, 'data-window');
export const selectedTime = (page) => rangeIn(page, 'data-selection');

/** The CLI's options for what is selected. */
export async function selectionOptions(page) {
  const { fromNs, toNs } = await selectedTime(page);
  return ['--from', `${fromNs}ns`, '--to', `${toNs}ns`];
}

/** The point on a row's plot at a time. */
export async function pointAt(page, row, ns) {
  const [{ fromNs, toNs }, box] = [await timeInView(page), await row.locator('[data-plot]').boundingBox()];
  return [box.x + (box.width * (ns - fromNs)) / (toNs - fromNs), box.y + box.height * 0.7];
}

export async function dragBetween(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 3 });
  await page.mouse.up();
}

export async function selectTime(page, fromNs, toNs) {
  const ruler = page.getByRole('group', { name: 'Time axis' });
  await dragBetween(page, await pointAt(page, ruler, fromNs), await pointAt(page, ruler, toNs));
  await settled(page);
}

/** The text of each cell in the rows of a table that are on screen. */
export function tableRows(page, label) {
  return page
    .getByRole('grid', { name: label, exact: true })
    .locator('[role=rowgroup] [role=row]')
    .evaluateAll((rows) =>
      rows.map((row) => [...row.children].map((cell) => cell.textContent.replace(/\s+/g, ' ').trim())),
    );
}

const FACTORS = { n: 1e-9, µ: 1e-6, m: 1e-3, k: 1e3, M: 1e6, G: 1e9, T: 1e12 };

/** The number in `1,204 bytes`, `61.25 GB/s` or `3.2 ms`, in the unit without its prefix. */
export function numberIn(text) {
  const [, digits, prefix] = text.match(/(-?[\d,.]+(?:e[-+]?\d+)?)(?: ([nµmkMGT])(?=s\b|B|Hz|\/| |$))?/);
  return Number(digits.replaceAll(',', '')) * (FACTORS[prefix] ?? 1);
}

export async function addMarker(page, note) {
  await page.getByRole('group', { name: 'Time axis' }).waitFor();
  await page.keyboard.press('m');
  await page.getByRole('textbox', { name: 'Note' }).fill(note);
  await page.keyboard.press('Enter');
}

/** The notes of the markers on the ruler, in alphabetical order. */
export const markerNotes = (page) =>
  page
    .getByRole('button', { name: /^Marker: / })
    .evaluateAll((flags) => flags.map((flag) => flag.ariaLabel.replace('Marker: ', '')).sort());

export async function openFile(page, path) {
  const choosing = page.waitForEvent('filechooser');
  await page.keyboard.press('Control+o');
  const chooser = await choosing;
  const opened = page.waitForResponse(
    (response) => response.url().endsWith('/api') && response.request().postData()?.includes('"open_file"'),
  );
  await chooser.setFiles(path);
  await opened;
  await settled(page);
}

/** Opens the Zones panel, and groups it by what one of its buttons says. */
export async function showZones(page, grouping) {
  await showPanel(page, 'Zones');
  if (grouping) await page.getByRole('group', { name: 'Group zones by' }).getByText(grouping).click();
  await settled(page);
}

/** The lines of the Zones panel that are on screen, with each cell under its column's title. */
export async function zoneLines(page) {
  const titles = await page.getByRole('grid', { name: 'Zones' }).getByRole('columnheader').allInnerTexts();
  const lines = await tableRows(page, 'Zones');
  return lines.map((cells) => Object.fromEntries(cells.map((cell, index) => [titles[index].trim(), cell])));
}

/** In the simulated game, the longest span of the busiest context is the frame with the hitch. */
export async function selectHitch(page) {
  await showZones(page, 'Contexts');
  await page.getByTitle('Go to the longest').first().click();
  await showPanel(page, 'Counters');
}

export async function showOnlyTracks(page, symbols) {
  await runCommand(page, 'Remove all tracks');
  const search = page.getByRole('complementary', { name: 'Counters' }).getByRole('searchbox');
  for (const symbol of symbols) {
    await search.fill(symbol);
    await page.locator(`label[title*="(${symbol})"]`).click();
  }
  await search.fill('');
  await search.blur();
  await settled(page);
}

/** Runs in the page. Gives the pixels of the surface that lie behind a plot, less the line under it. */
export function readPixels(plot) {
  const surface = plot.closest('[aria-label=Timeline]').querySelector('canvas');
  const [own, all] = [plot.getBoundingClientRect(), surface.getBoundingClientRect()];
  const [width, height] = [own.width, own.height - 1].map((length) => Math.round(length * devicePixelRatio));
  const context = new OffscreenCanvas(width, height).getContext('2d');
  context.drawImage(surface, 0, Math.round((all.top - own.top) * devicePixelRatio));
  return context.getImageData(0, 0, width, height);
}

/** What `examine`, which runs in the page, makes of the `ImageData` of a row's plot. */
export async function examinePlot(row, examine, argument) {
  return (await row.locator('[data-plot]').evaluateHandle(readPixels)).evaluate(examine, argument);
}

/** Whether every column of a row's plot has some colour in it. */
export function isDrawn(row) {
  return examinePlot(row, ({ data, width }) => {
    const coloured = new Set();
    for (let at = 0; at < data.length; at += 4) {
      const [red, green, blue] = data.subarray(at, at + 3);
      if (Math.max(red, green, blue) - Math.min(red, green, blue) > 24) coloured.add((at / 4) % width);
    }
    return coloured.size === width;
  });
}

/** Holds back every reply from the backend until the returned function is called. */
export async function withholdReplies(page) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route('**/api', async (route) => {
    await released;
    await route.continue();
  });
  return async () => {
    release();
    await page.unrouteAll({ behavior: 'wait' });
  };
}

/** Waits until the page has asked this many times for the backend's news. A quiet one does so once a second. */
export async function polls(page, count) {
  while (count-- > 0) await page.waitForRequest((request) => request.postData()?.includes('"next_events"'));
}
