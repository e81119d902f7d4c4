// A spike one report wide: putting it in a Panther Lake RenderBasic capture, and finding it on screen.

import assert from 'node:assert/strict';
import { closeSync, fstatSync, openSync, readSync, writeSync } from 'node:fs';
import { examinePlot, timeInView, track } from './workbench.js';

export const SPIKED_COUNTER = 'GPU_MEMORY_BYTE_WRITE';

const RECORD_BYTES = 584;
const SAMPLE_HEADER = Buffer.from([1, 0, 0, 0, 0, 0, RECORD_BYTES & 0xff, RECORD_BYTES >> 8]);
/** The counter is PEC 58. */
const FIELD_OFFSET = SAMPLE_HEADER.length + 32 + 8 * 58;

/** Holds the counter still for some reports, so that the next one gets all of their traffic. Totals do not change. */
export function plantSpike(path, heldReports) {
  const file = openSync(path, 'r+');
  const position = Math.floor(0.6 * fstatSync(file).size);
  const bytes = Buffer.alloc(2 * (heldReports + 1) * RECORD_BYTES);
  assert.equal(readSync(file, bytes, { position }), bytes.length, 'the capture is too short');
  const fields = [];
  for (let at = bytes.indexOf(SAMPLE_HEADER); fields.length < heldReports; at += bytes.readUInt16LE(at + 6)) {
    if (bytes.readUInt32LE(at) === 1) fields.push(at + FIELD_OFFSET);
  }
  for (const field of fields) bytes.copy(bytes, field, fields[0], fields[0] + 8);
  writeSync(file, bytes, { position });
  closeSync(file);
}

/** The columns of a plot that have strong colour in their upper half. Grid lines are grey, and the band is pale. */
function tallColumns({ data: all, width, height }) {
  const data = all.subarray(4 * width * Math.floor(height * 0.45));
  const saturation = (x) => Math.max(...data.slice(4 * x, 4 * x + 3)) - Math.min(...data.slice(4 * x, 4 * x + 3));
  const columns = [...Array(width).keys()].filter((x) => saturation(x) > 64);
  return { columns, width };
}

/** The spike, and nothing else, stands out of its track, where `oascope report` says that it is. */
export async function assertSpikeShows(page, home, path) {
  const { fromNs, toNs } = await timeInView(page);
  const { columns, width } = await examinePlot(track(page, SPIKED_COUNTER), tallColumns);
  const columnNs = Math.round((toNs - fromNs) / width);
  const { rows } = home.json('report', path, '--every', `${columnNs}ns`, '--stats', '--counters', SPIKED_COUNTER);
  const peak = rows.reduce((a, b) => (b.max[SPIKED_COUNTER] > a.max[SPIKED_COUNTER] ? b : a));
  const expected = (peak.start_ns - fromNs) / columnNs;
  assert.ok(
    columns.length > 0 && columns.every((x) => Math.abs(x - expected) <= 3),
    `the spike belongs in column ${expected}, but these stand out: [${columns}]`,
  );
}
