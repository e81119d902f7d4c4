<script lang="ts">
  import type { CounterInfo, TimeRange } from '../../lib/backend';
  import { copyTable } from '../../lib/clipboard';
  import {
    formatExact,
    formatInFull,
    formatLevel,
    formatLevelInFull,
    formatShare,
    formatValue,
    UNKNOWN,
  } from '../../lib/format';
  import { clamp } from '../../lib/numbers';
  import { seriesColor } from '../../lib/palette';
  import { lengthOf } from '../../lib/range';
  import { shortName } from '../../lib/roles';
  import type { CaptureTab } from '../../lib/state';
  import { Button, DataTable, Swatch, type Column, type Sort } from '../../lib/widgets';
  import { tableCells } from '../../lib/widgets/table';
  import type { Answer, Line } from './lines';

  interface Props {
    tab: CaptureTab;
    answer: Answer;
    ongoto: (zone: TimeRange) => void;
    /** Asks for the single zones of a name. */
    onopen: (line: Line) => void;
  }

  const { tab, answer, ongoto, onopen }: Props = $props();

  const TITLES = { name: 'Name', process: 'Process', context: 'Context', frame: 'Frame', zone: 'Zone' };

  let sort = $state<Sort | null>({ column: 'time', descending: true });
  let table = $state<ReturnType<typeof DataTable<Line>>>();

  const { by, lines, counters, wholeNs } = $derived(answer);
  const isSingle = $derived(by === 'zone' || by === 'frame');
  const hasTimes = $derived(lines.some(({ time_ns }) => time_ns !== null));
  const hasProcesses = $derived(by !== 'process' && new Set(lines.map(({ process }) => process?.pid)).size > 1);
  const hasKinds = $derived(by === 'name' && new Set(lines.map(({ kind }) => kind)).size > 1);
  /** A context has its intervals to itself, and a table's kernel its row. */
  const sharesIntervals = $derived(by !== 'context' && tab.info.has_raw_reports);

  const percentOf = ({ time_ns }: Line) => (time_ns === null ? null : (100 * time_ns) / wholeNs);

  function figure(id: string, title: string, widthPx: number, value: (line: Line) => number | null): Column<Line> {
    return { id, title, width: `${widthPx}px`, numeric: true, value };
  }

  function length(id: string, title: string, value: (line: Line) => number | null): Column<Line> {
    const text = (ns: number | null) => (ns === null ? UNKNOWN : tab.formatLength(ns));
    return {
      ...figure(id, title, 78, value),
      text: (line) => text(value(line)),
      inFull: (line) => formatInFull(value(line), 'ns'),
    };
  }

  function counterColumn(counter: CounterInfo, index: number): Column<Line> {
    const value = ({ levels }: Line) => levels[index] ?? null;
    const title = shortName(counter.name);
    const leastPx = counter.unit === 'percent' ? 92 : Math.max(92, 16 + 7 * formatLevel(888.8e6, counter).length);
    const inFull = (line: Line) => formatLevelInFull(value(line), counter);
    const column = figure(`counter ${counter.symbol}`, title, clamp(7 * title.length + 16, leastPx, 180), value);
    return { ...column, hint: counter.name, text: (line) => formatLevel(value(line), counter), inFull };
  }

  const ownerColumn: Column<Line> = {
    id: 'process',
    title: 'Process',
    width: 'minmax(112px, 1fr)',
    value: ({ process }) => process && `${process.name} ${process.pid}`,
    text: ({ process }) => process?.name ?? '',
  };
  const ownShareColumn: Column<Line> = {
    ...figure('own', 'Own share', 80, ({ own_share }) => own_share),
    hint: 'The part of its time that lies in intervals where no other work ran. The counters come from that part alone.',
    text: ({ own_share }) => (own_share === null ? UNKNOWN : formatShare(own_share)),
  };
  const singleColumns: Column<Line>[] = $derived([
    {
      ...figure('start', 'Start', 104, ({ longest }) => longest.start_ns),
      text: ({ longest }) => tab.formatTime(longest.start_ns, 1000, tab.durationNs),
    },
    ...(hasTimes ? [length('time', 'Length', ({ time_ns }) => time_ns)] : []),
  ]);
  const timeColumns: Column<Line>[] = [
    length('time', 'Total', ({ time_ns }) => time_ns),
    length('mean', 'Mean', ({ time_ns, count }) => time_ns && time_ns / count),
    { ...length('longest', 'Longest', (line) => (line.is_aggregate ? null : lengthOf(line.longest))), cell: longest },
    { ...figure('share', 'Share of time', 0, percentOf), width: 'minmax(104px, 1fr)', cell: share },
  ];
  const sumColumns: Column<Line>[] = $derived([
    {
      ...figure('calls', { context: 'Spans', process: 'Zones' }[by as string] ?? 'Calls', 64, ({ count }) => count),
      cell: calls,
    },
    ...(hasTimes ? timeColumns : []),
  ]);
  const columns: Column<Line>[] = $derived([
    {
      id: 'name',
      title: TITLES[by],
      width: 'minmax(190px, 3fr)',
      value: ({ name, label }) => (by === 'name' || isSingle ? name : label),
      cell: name,
    },
    ...(hasProcesses ? [ownerColumn] : []),
    ...(isSingle ? singleColumns : sumColumns),
    ...(sharesIntervals ? [ownShareColumn] : []),
    ...counters.map(counterColumn),
  ]);

  /** Copies plain values: lengths in nanoseconds, and counts per second. */
  export function copy() {
    const source = (index: number) => (tab.info.simulated ? [index === 0 ? 'Source' : 'simulated'] : []);
    return copyTable(
      tableCells(table?.orderedRows() ?? [], columns).map((cells, index) => [...cells, ...source(index)]),
    );
  }
</script>

{#snippet name({ name, label, kind, process, color, filter }: Line)}
  <Swatch {color} />
  <span class="truncate" title={name ?? label}>{label}</span>
  <span class="grow muted small figure">{by === 'process' ? process?.pid : hasKinds ? kind : ''}</span>
  {#if filter}
    <Button
      small
      icon="filter"
      label="Show only {label}"
      aria-pressed={tab.hasFilter(filter)}
      onclick={() => tab.toggleFilter(filter)}
    />
  {/if}
{/snippet}

{#snippet calls(line: Line)}
  {#if by === 'name'}
    <button type="button" class="link" title="List each one" onclick={() => onopen(line)}>
      {formatExact(line.count)}
    </button>
  {:else}
    {formatExact(line.count)}
  {/if}
{/snippet}

{#snippet longest({ longest, is_aggregate }: Line)}
  <button type="button" class="link" title="Go to the longest" onclick={() => ongoto(longest)}>
    {is_aggregate ? UNKNOWN : tab.formatLength(lengthOf(longest))}
  </button>
{/snippet}

{#snippet share(line: Line)}
  <div class="grow meter">
    <div style:width="{Math.min(100, percentOf(line) ?? 0)}%" style:background={seriesColor(line.color)}></div>
  </div>
  <span class="percent">{formatValue(percentOf(line), 'percent')}</span>
{/snippet}

<DataTable
  bind:this={table}
  label="Zones"
  rows={lines}
  {columns}
  key={({ key }) => key}
  bind:sort
  onselect={(line) => isSingle && ongoto(line.longest)}
  onactivate={(line) => (by === 'name' ? onopen(line) : ongoto(line.longest))}
  oncopy={copy}
/>

<style>
  .meter {
    height: 4px;
    border-radius: 2px;
    background: var(--pressed);
  }
  .meter div {
    height: 100%;
    border-radius: inherit;
  }
  .percent {
    flex: 0 0 48px;
    text-align: right;
  }
</style>
