import type { ChartKind, ChartStyle, ChartTheme, ExportRows, ExportSubject, TimeRange } from '../../lib/backend';
import { isFiltering } from '../../lib/filter';
import { persisted, theme, type CaptureTab } from '../../lib/state';
import { settingsFor } from '../../lib/state/analysis-settings';
import { SIZES, type Family } from './formats';

const MAX_CLIENT_TRACKS = 16;

export const choices = persisted('export', {
  format: 'png',
  chart: 'timeline' as ChartKind,
  theme: 'app' as ChartTheme | 'app',
  size: 'auto',
  width: 1600,
  height: 900,
  allCounters: false,
  rows: 'report' as Extract<ExportRows, string> | 'every',
  everyMs: 10,
  stats: false,
  absoluteTime: false,
});

export function styleFor(title: string, family: Family): ChartStyle {
  const pixels = (typed: number | null) => (typed && typed > 0 ? Math.min(Math.round(typed), 1e6) : undefined);
  const custom = { width: pixels(choices.width), height: pixels(choices.height) };
  return {
    theme: choices.theme === 'app' ? theme() : choices.theme,
    title: title.trim() || undefined,
    ...(family === 'chart' && (SIZES.find(({ value }) => value === choices.size)?.size ?? custom)),
  };
}

/** The symbols of each track, from the top. Clients go along where they are few, and no filter leaves them empty. */
export function exportedTracks({ tracks, filter, info }: CaptureTab, includePrivate: boolean): string[][] {
  const { pinned, groups, all, withoutClients } = tracks;
  const takesClients = !isFiltering(filter) && all.length - withoutClients.length <= MAX_CLIENT_TRACKS;
  return [...pinned, ...groups.flatMap((group) => group.tracks)]
    .filter((track) => takesClients || withoutClients.includes(track))
    .map(({ counters }) => counters.filter((symbol) => includePrivate || !info.bystanders.includes(symbol)))
    .filter((symbols) => symbols.length > 0);
}

/** What a row of data can stand for in a capture. */
export function rowOptions(tab: CaptureTab): [typeof choices.rows, string][] {
  const hasZones = tab.namedZoneTracks.length > 0;
  const options: [typeof choices.rows, string, boolean][] = [
    ['report', 'Each report', true],
    ['frame', 'Each frame', tab.hasZoneTrack('frames')],
    ['zone', 'Each zone', hasZones],
    ['name', 'Each name of a zone', hasZones],
    ['process', 'Each process', tab.namedZoneTracks.some(({ process }) => process)],
    ['span', 'Each run of one context', true],
    ['context', 'Each context', !tab.info.context_ids_recycled],
    ['every', 'Each bucket of time', true],
    ['total', 'The whole range', true],
  ];
  return options.filter(([, , offered]) => offered).map(([rows, label]) => [rows, label]);
}

/** The last choice, which may have been made for another capture, if this one offers it. */
export const rowsFor = (tab: CaptureTab) =>
  rowOptions(tab).some(([rows]) => rows === choices.rows) ? choices.rows : 'report';

export function captureSubject(
  tab: CaptureTab,
  range: TimeRange | null,
  family: Family,
  { chart = choices.chart, includePrivate = false } = {},
): ExportSubject {
  const isData = family === 'data';
  const chosen = rowsFor(tab);
  const rows = chosen === 'every' ? { every_ns: (choices.everyMs || 0) * 1e6 } : chosen;
  return {
    kind: 'capture',
    scope: { capture: tab.id, from_ns: range?.start_ns, to_ns: range?.end_ns, ...tab.filter },
    counters: choices.allCounters && family !== 'chart' ? [] : exportedTracks(tab, includePrivate),
    chart: family === 'chart' ? chart : 'timeline',
    rows: isData ? rows : null,
    stats: isData && choices.stats,
    absolute_time: isData && choices.absoluteTime && choices.format !== 'parquet',
    analysis: settingsFor(tab),
    added_markers: tab.markers.map(({ time_ns, text }) => ({ time_ns: Math.max(0, Math.round(time_ns)), text })),
  };
}
