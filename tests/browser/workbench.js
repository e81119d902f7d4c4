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

/** The row of the track whose first counter has this symbol. */
export const track = (page, symbol) => page.locator(`[data-track="${symbol}"]`);

export const trackOrder = (page) =>
  page.locator('[data-track]').evaluateAll((rows) => rows.map((row) => row.dataset.track));

async function rangeIn(page, attribute) {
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
  await nextFrames(page);
  const [box, { fromNs, toNs }] = [await row.locator('canvas').boundingBox(), await timeInView(page)];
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
