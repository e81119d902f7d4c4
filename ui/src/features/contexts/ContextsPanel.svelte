<script lang="ts">
  import { call, type ContextSummary, type CounterInfo } from '../../lib/backend';
  import { formatLevel, formatValue } from '../../lib/format';
  import { clamp } from '../../lib/numbers';
  import { seriesColor } from '../../lib/palette';
  import { query } from '../../lib/query.svelte';
  import { lengthOf, scaled } from '../../lib/range';
  import { shortName } from '../../lib/roles';
  import type { CaptureTab } from '../../lib/state';
  import { Button, DataTable, Loaded, Swatch, type Column, type Sort } from '../../lib/widgets';
  import NoIntervals from '../selection/NoIntervals.svelte';

  const { tab }: { tab: CaptureTab } = $props();

  const MOST_COUNTERS = 12;
  /** How many times its own length a span gets of the view. */
  const SURROUNDINGS = 5;

  let sort = $state<Sort | null>({ column: 'time', descending: true });

  const answer = query(() => {
    const symbols = tab.tracks.symbols.slice(0, MOST_COUNTERS);
    // The other contexts stay listed while the view is filtered to one.
    const loading = call('by_context', { scope: { ...tab.scope, context: undefined }, counters: symbols });
    return loading.then((rows) => ({ rows, counters: symbols.flatMap((symbol) => tab.counters.get(symbol) ?? []) }));
  });
  const totalNs = $derived(answer.value?.rows.reduce((sum, row) => sum + row.measured_ns, 0) || 1);

  function counterColumn(counter: CounterInfo, index: number): Column<ContextSummary> {
    const value = ({ levels }: ContextSummary) => levels[index] ?? null;
    const text = (row: ContextSummary) => formatLevel(value(row), counter);
    const title = shortName(counter.name);
    const width = `${clamp(7 * title.length + 16, 92, 180)}px`;
    return { id: counter.symbol, title, hint: counter.name, width, numeric: true, value, text };
  }

  const columns: Column<ContextSummary>[] = $derived([
    {
      id: 'name',
      title: 'Context',
      width: 'minmax(190px, 3fr)',
      value: ({ context }) => tab.contextLabel(context),
      cell: name,
    },
    {
      id: 'time',
      title: 'Time',
      width: '84px',
      numeric: true,
      value: ({ measured_ns }) => measured_ns,
      text: ({ measured_ns }) => tab.formatLength(measured_ns),
    },
    {
      id: 'share',
      title: 'Share',
      width: 'minmax(120px, 1fr)',
      numeric: true,
      value: ({ measured_ns }) => (100 * measured_ns) / totalNs,
      cell: share,
    },
    { id: 'spans', title: 'Spans', width: '68px', numeric: true, value: ({ spans }) => spans },
    {
      id: 'longest',
      title: 'Longest span',
      width: '100px',
      numeric: true,
      value: ({ longest }) => lengthOf(longest),
      cell: longest,
    },
    ...(answer.value?.counters.map(counterColumn) ?? []),
  ]);

  function goToLongest({ longest }: ContextSummary) {
    tab.select(longest);
    tab.window = scaled(longest, SURROUNDINGS);
  }
</script>

{#snippet name({ context }: ContextSummary)}
  {const label = $derived(tab.contextLabel(context))}
  <Swatch color={tab.contextColor(context)} />
  <span class="grow truncate" title={label}>{label}</span>
  {#if context !== null}
    <Button
      small
      icon="filter"
      label="Show only {label}"
      aria-pressed={tab.context === context}
      onclick={() => (tab.context = tab.context === context ? null : context)}
    />
  {/if}
{/snippet}

{#snippet share({ context, measured_ns }: ContextSummary)}
  {const percent = $derived((100 * measured_ns) / totalNs)}
  <div class="grow meter">
    <div style:width="{percent}%" style:background={seriesColor(tab.contextColor(context))}></div>
  </div>
  <span class="percent">{formatValue(percent, 'percent')}</span>
{/snippet}

{#snippet longest(row: ContextSummary)}
  <button type="button" class="link" title="Go to this span" onclick={() => goToLongest(row)}>
    {tab.formatLength(lengthOf(row.longest))}
  </button>
{/snippet}

<Loaded query={answer}>
  {#snippet children({ rows })}
    <DataTable
      label="Contexts"
      {rows}
      {columns}
      key={({ context }) => JSON.stringify(context)}
      bind:sort
      onactivate={goToLongest}
    >
      {#snippet empty()}<NoIntervals {tab} />{/snippet}
    </DataTable>
  {/snippet}
</Loaded>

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
