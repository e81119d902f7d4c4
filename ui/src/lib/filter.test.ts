import { expect, test } from 'vitest';
import type { CaptureInfo, ZoneName } from './backend';
import { filterFor, leavesOut, storedFilter, zonesNamed } from './filter';

const captureWith = (contexts: (number | string)[], has_raw_reports = true) =>
  ({
    contexts: contexts.map((context) => ({ context, label: '' })),
    has_raw_reports,
    zone_tracks: [],
  }) as unknown as CaptureInfo;
const zone = (kind: ZoneName['kind'], name: string, key = name) => ({ kind, name, key }) as ZoneName;

test('a stored context is kept where the capture has it, as a number or as the text of a link', () => {
  for (const context of [128, '128']) {
    expect(storedFilter(captureWith([128, 'idle']), { context })).toEqual({ context: 128 });
    expect(storedFilter(captureWith(['idle']), { context })).toEqual({});
  }
});

test('the stored context of a table is the name of a kernel', () => {
  expect(storedFilter(captureWith(['scale'], false), { context: 'scale' })).toEqual(zonesNamed('scale'));
  expect(storedFilter(captureWith(['scale'], false), { context: null, within: 7 })).toEqual({});
});

test('a recycled tag cannot be filtered on', () => {
  expect(filterFor(captureWith(['idle']), zone('context', 'Tag 3', ''))).toBeNull();
  expect(filterFor(captureWith([3]), zone('context', 'Context 3', '3'))).toEqual({ context: 3 });
});

test('a filter leaves out only zones of its own sort', () => {
  const zones = [zone('pass', 'Shadow'), zone('pass', 'Shadow blur'), zone('context', 'Context 3', '3')];
  const leftOut = (filter: Parameters<typeof leavesOut>[0]) => zones.map((each) => leavesOut(filter, each));
  expect(leftOut({ within: 'BLUR' })).toEqual([true, false, false]);
  expect(leftOut(zonesNamed('Shadow'))).toEqual([false, true, false]);
  expect(leftOut({ context: 4 })).toEqual([false, false, true]);
});
