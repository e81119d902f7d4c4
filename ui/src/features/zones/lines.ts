import {
  call,
  type CounterInfo,
  type Scope,
  type SummaryRows,
  type TimeRange,
  type ZoneRow,
  type ZoneSummary,
} from '../../lib/backend';
import { zonesNamed, type Filter } from '../../lib/filter';
import { colorOf, NEUTRAL_COLOR } from '../../lib/palette';
import type { CaptureTab } from '../../lib/state';
import type { Grouping } from './groupings';

export const MAX_LINES = 1000;
const MAX_COUNTERS = 12;

/** A line of the Zones panel. */
export type Line = ZoneSummary & {
  key: string;
  label: string;
  color: number;
  /** What shows only this line's zones. */
  filter: Filter | null;
  levels: ZoneRow['levels'];
};

export interface Question {
  by: Grouping;
  /** A line of names, whose single zones are asked for instead. */
  opened: Line | null;
  search: string;
  range: TimeRange | null;
}

export interface Answer {
  by: SummaryRows;
  lines: Line[];
  /** Whether lines with less time were left out. */
  isCut: boolean;
  counters: CounterInfo[];
  /** What shares of the time are shares of. */
  wholeNs: number;
}

function lineOf(tab: CaptureTab, by: Answer['by'], { context, levels, zones }: ZoneRow, index: number): Line {
  const { kind, name, short_name, process } = zones;
  if (by === 'context') {
    const [label, color] = [tab.contextLabel(context), tab.contextColor(context)];
    return { ...zones, levels, key: label, label, color, filter: context === null ? null : { context } };
  }
  if (by === 'process') {
    const [label, color] = process ? [process.name, colorOf(process.name)] : ['No process', NEUTRAL_COLOR];
    return { ...zones, levels, key: String(index), label, color, filter: null };
  }
  return {
    ...zones,
    levels,
    key: by === 'name' ? JSON.stringify([kind, name, process]) : String(index),
    label: short_name ?? '',
    color: kind && name !== null ? tab.zoneColor({ kind, key: name }) : NEUTRAL_COLOR,
    filter: by === 'name' && name !== null ? zonesNamed(name) : null,
  };
}

/** A grouping passes over the part of the filter that it could set, so that the other choices stay listed. */
function filterOf({ filter }: CaptureTab, { by, opened, search }: Question): Filter {
  const { context } = filter;
  if (opened) return { context, ...opened.filter };
  if (by === 'name') return { context, within: search.trim() || undefined };
  if (by === 'frame') return { context };
  return by === 'context' ? { ...filter, context: undefined } : filter;
}

/** A table has rows only for the time that its kernels ran, and they share that among them. */
async function wholeNsOf({ info }: CaptureTab, scope: Scope): Promise<number> {
  const lengthNs = (scope.to_ns ?? info.duration_ns) - (scope.from_ns ?? 0);
  return info.has_raw_reports ? lengthNs : (await call('summary', { scope, counters: [] })).measured_ns || lengthNs;
}

export async function fetchLines(tab: CaptureTab, question: Question): Promise<Answer> {
  const { opened, range } = question;
  const by = opened ? 'zone' : question.by;
  const counters = tab.tracks.symbols
    .flatMap((symbol) => tab.counters.get(symbol) ?? [])
    .filter(({ origin }) => origin !== 'sampled')
    .slice(0, MAX_COUNTERS);
  const unfiltered = { capture: tab.id, from_ns: range?.start_ns, to_ns: range?.end_ns };
  const scope = { ...unfiltered, ...filterOf(tab, question) };
  const [rows, wholeNs] = await Promise.all([
    call('zone_summary', { scope, by, counters: counters.map(({ symbol }) => symbol), limit: MAX_LINES + 1 }),
    wholeNsOf(tab, unfiltered),
  ]);
  // Another process, or a zone of another kind, may have the same name.
  const belongs = ({ zones: { kind, name, process } }: ZoneRow) =>
    !opened || (kind === opened.kind && name === opened.name && process?.pid === opened.process?.pid);
  const lines = rows.slice(0, MAX_LINES).filter(belongs);
  const isCut = rows.length > MAX_LINES;
  return { by, lines: lines.map((row, index) => lineOf(tab, by, row, index)), isCut, counters, wholeNs };
}
