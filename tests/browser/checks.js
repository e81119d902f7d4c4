// What must hold of every view.

import assert from 'node:assert/strict';
import axe from 'axe-core';

export function assertClose(actual, expected, relative = 1e-3, message = '') {
  assert.ok(
    Math.abs(actual - expected) <= relative * Math.abs(expected),
    `${message} ${actual} is not ${expected}`.trim(),
  );
}

export async function assertAccessible(page, view = '') {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'], preload: false }));
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  assert.deepEqual(
    serious.flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${view} ${id}: ${html} ${failureSummary}`),
    ),
    [],
  );
}

/** No text or control lies on another, or is cut short by an edge that does not scroll, unless an ellipsis says so. */
export async function assertNothingCollides(page, view = '') {
  assert.deepEqual(
    (await page.evaluate(findCollisions)).map((fault) => `${view} ${fault}`),
    [],
  );
}

function findCollisions() {
  const SLACK_PX = 2;
  const scope = [...document.querySelectorAll('dialog[open]')].at(-1) ?? document.body;
  const faults = [];
  const pieces = [];

  const add = (element, rectangle, name) => {
    let { left, right, top, bottom } = rectangle;
    if (!element.checkVisibility({ opacityProperty: true }) || element.closest('.screen-reader-only, [data-readout]'))
      return;
    let [excusedAcross, excusedDown] = [false, false];
    for (let box = element; box; box = box === scope && box !== document.body ? null : box.parentElement) {
      const style = getComputedStyle(box);
      if (style.clipPath !== 'none') return;
      const paintsInside = /strict|paint/.test(style.contain);
      if (style.overflow === 'visible' && !paintsInside) continue;
      const edge = box.getBoundingClientRect();
      // Rows pass under a table's header, which stays at its top.
      const header =
        box.matches('[role=grid]') && element.closest('[role=rowgroup]') ? box.firstElementChild.offsetHeight : 0;
      excusedAcross ||= /auto|scroll/.test(style.overflowX) || style.textOverflow === 'ellipsis';
      excusedDown ||= /auto|scroll/.test(style.overflowY) || style.webkitLineClamp !== 'none';
      const cutAcross = !excusedAcross && (left < edge.left - SLACK_PX || right > edge.right + SLACK_PX);
      const cutDown = !excusedDown && (top < edge.top - SLACK_PX || bottom > edge.bottom + SLACK_PX);
      if (cutAcross || cutDown) faults.push(`"${name}" is cut off`);
      [left, right] = [Math.max(left, edge.left), Math.min(right, edge.right)];
      [top, bottom] = [Math.max(top, edge.top + header), Math.min(bottom, edge.bottom)];
      if (right <= left || bottom <= top) return;
    }
    pieces.push({ element, name, left, right, top, bottom });
  };

  const texts = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    if (!text.data.trim() || text.parentElement.closest('option, textarea, title')) continue;
    const range = document.createRange();
    range.selectNode(text);
    for (const line of range.getClientRects()) add(text.parentElement, line, text.data.trim());
  }
  for (const control of scope.querySelectorAll('button, input, select')) {
    add(control, control.getBoundingClientRect(), control.ariaLabel ?? control.textContent.trim());
  }

  for (const [index, a] of pieces.entries()) {
    for (const b of pieces.slice(0, index)) {
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      const related = a.element.contains(b.element) || b.element.contains(a.element);
      if (across > SLACK_PX && down > SLACK_PX && !related) faults.push(`"${a.name}" lies on "${b.name}"`);
    }
  }
  return faults;
}
