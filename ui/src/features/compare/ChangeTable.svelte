<script lang="ts">
  import type { CounterChange } from '../../lib/backend';
  import { UNKNOWN } from '../../lib/format';
  import { DataTable, EmptyState, type Column } from '../../lib/widgets';
  import IntervalBar from './IntervalBar.svelte';
  import { scaleOf, type Line } from './lines';
  import { choices, sides } from './sides.svelte';
  import { changeText, formatCompared, signed, toneOf, verdictText } from './text';

  const { lines, candidates, selected }: { lines: Line[]; candidates: number; selected: string | null } = $props();

  const scale = $derived(scaleOf(lines.flatMap(({ changes }) => changes.flatMap((change) => change ?? []))));

  function columnsOf(index: number): Column<Line>[] {
    const letter = sides.letterAt(index + 1);
    const of = (line: Line) => line.changes[index];
    const value: Column<Line> = {
      id: `value-${index}`,
      title: candidates === 1 ? 'Candidate B' : letter,
      width: 'minmax(132px, 1fr)',
      numeric: true,
      value: (line) => of(line)?.candidate ?? null,
      text: (line) => ifKnown(of(line), (change) => formatCompared(change.candidate, change)),
    };
    const change: Column<Line> = {
      id: `change-${index}`,
      title: candidates === 1 ? 'Change' : `${letter} against A`,
      width: candidates === 1 ? '84px' : '96px',
      numeric: true,
      value: (line) => of(line)?.change_percent ?? null,
      cell: changeCell,
    };
    const bar: Column<Line> = {
      id: `bar-${index}`,
      title: `Effect, within ±${scale} %`,
      width: `minmax(${candidates === 1 ? 150 : 140}px, 2fr)`,
      cell: barCell,
    };
    const interval: Column<Line> = {
      id: `interval-${index}`,
      title: '95 % interval',
      width: '136px',
      numeric: true,
      value: (line) =>
        ifKnown(of(line), ({ interval_percent: ends, reason }) =>
          ends ? `${ends.map(signed).join(' to ')} %` : (reason ?? ''),
        ),
    };
    return candidates === 1 ? [value, change, bar, interval] : [change, bar];
  }

  const ifKnown = (change: CounterChange | undefined, text: (change: CounterChange) => string) =>
    change ? text(change) : UNKNOWN;
  const changeIn = (line: Line, column: Column<Line>) => line.changes[Number(column.id.split('-')[1])];

  const columns: Column<Line>[] = $derived([
    {
      id: 'counter',
      title: 'Counter',
      width: 'clamp(190px, 29%, 400px)',
      value: ({ counter }) => counter.symbol,
      cell: nameCell,
    },
    {
      id: 'baseline',
      title: 'Baseline A',
      width: 'minmax(132px, 1fr)',
      numeric: true,
      value: ({ counter }) => counter.baseline,
      text: ({ counter }) => formatCompared(counter.baseline, counter),
    },
    ...Array.from({ length: candidates }, (_, index) => columnsOf(index)).flat(),
  ]);
</script>

{#snippet nameCell({ counter }: Line)}
  <span class="truncate" title={counter.symbol}>{counter.name || counter.symbol}</span>
{/snippet}

{#snippet changeCell(line: Line, column: Column<Line>)}
  {const change = $derived(changeIn(line, column))}
  <span
    class={['figure', { certain: change?.stands_out }]}
    style:color={change && toneOf(change)}
    title={change && `${formatCompared(change.candidate, change)}. ${verdictText(change)}`}
  >
    {ifKnown(change, changeText)}
  </span>
{/snippet}

{#snippet barCell(line: Line, column: Column<Line>)}
  {const change = $derived(changeIn(line, column))}
  {#if change}<IntervalBar {change} {scale} />{/if}
{/snippet}

<DataTable
  label="Changes"
  rows={lines}
  {columns}
  {selected}
  key={({ counter }) => counter.symbol}
  onselect={({ counter }) => (choices.symbol = counter.symbol)}
>
  {#snippet empty()}
    <EmptyState
      icon="search"
      title="No counter to show"
      reason={choices.onlyChanges
        ? 'No change here stands out from the noise. Turn off “Only changes” to see the rest.'
        : 'None has these words in its name.'}
    />
  {/snippet}
</DataTable>

<style>
  .certain {
    font-weight: 600;
  }
</style>
