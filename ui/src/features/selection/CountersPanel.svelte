<script lang="ts">
  import { call, fetchSeries, type CounterInfo } from '../../lib/backend';
  import { copyTable } from '../../lib/clipboard';
  import {
    formatBrief,
    formatInFull,
    formatLevel,
    formatLevelInFull,
    formatShare,
    formatValue,
  } from '../../lib/format';
  import { fuzzyFilter } from '../../lib/fuzzy';
  import { query } from '../../lib/query.svelte';
  import { unitOf } from '../../lib/roles';
  import type { CaptureTab } from '../../lib/state';
  import {
    attempt,
    Button,
    DataTable,
    EmptyState,
    Highlight,
    Icon,
    Loaded,
    openMenu,
    SearchBox,
    Segmented,
    Swatch,
    type Column,
  } from '../../lib/widgets';
  import { counterMenu } from '../timeline/track-menu';
  import FilterSelect from './FilterSelect.svelte';
  import NoIntervals from './NoIntervals.svelte';
  import Sparkline from './Sparkline.svelte';

  const { tab }: { tab: CaptureTab } = $props();

  const SPARK_BUCKETS = 64;

  type Row = { item: CounterInfo; hits: number[] };

  let search = $state('');
  let onlyTracks = $state(false);
  let table = $state<ReturnType<typeof DataTable<Row>>>();
  let visible = $state.raw<readonly Row[]>([]);

  const counters = $derived([...tab.counters.values()]);
  const rows: Row[] = $derived(
    fuzzyFilter(
      counters.filter(({ symbol }) => !onlyTracks || tab.tracks.trackOf(symbol)),
      search,
      ({ name }) => name,
      ({ symbol, group }) => `${symbol} ${group}`,
    ),
  );

  // Extremes cost far more than totals on a long capture, so they come in a second answer.
  const withExtremes = query(() => call('summary', { scope: tab.scope, extremes: true }));
  const extremes = $derived(new Map(withExtremes.value?.counters.map((summary) => [summary.symbol, summary])));
  const visibleSymbols = $derived(
    visible
      .map(({ item }) => item.symbol)
      .sort()
      .join('\n'),
  );
  const sparks = query(() => {
    if (!visibleSymbols || tab.info.duration_ns === 0) return null;
    const symbols = visibleSymbols.split('\n');
    const loading = fetchSeries({ scope: tab.scope, counters: symbols, buckets: SPARK_BUCKETS });
    return loading.then((series) => new Map(symbols.map((symbol, index) => [symbol, series[index]])));
  });

  const valueOf = ({ item }: Row) => tab.values.get(item.symbol);

  function extreme(id: 'min' | 'max', title: string): Column<Row> {
    const value = ({ item }: Row) => extremes.get(item.symbol)?.[id] ?? null;
    return {
      id,
      title,
      hint: `The ${id === 'min' ? 'lowest' : 'highest'} value of a single interval`,
      width: 'minmax(88px, 0.9fr)',
      numeric: true,
      value,
      text: (row) => formatBrief(value(row), row.item.unit),
      inFull: (row) => formatInFull(value(row), row.item.unit),
    };
  }

  const group: Column<Row> = {
    id: 'group',
    title: 'GPU unit',
    width: 'minmax(60px, 1.5fr)',
    value: ({ item }) => unitOf(item),
  };
  const rate: Column<Row> = {
    id: 'rate',
    title: 'Rate',
    width: 'minmax(146px, 1.3fr)',
    numeric: true,
    value: ({ item }) => (item.is_count ? tab.levelOf(item) : null),
    text: ({ item }) => (item.is_count ? formatLevel(tab.levelOf(item), item) : ''),
    inFull: ({ item }) => formatLevelInFull(tab.levelOf(item), item),
  };
  const sampled: Column<Row> = {
    id: 'sampled',
    title: 'Sampled',
    width: '72px',
    numeric: true,
    value: (row) => valueOf(row)?.sampled_share ?? null,
    text: (row) => formatShare(valueOf(row)?.sampled_share ?? 0),
  };
  const columns: Column<Row>[] = $derived([
    { id: 'name', title: 'Counter', width: 'minmax(170px, 3fr)', value: ({ item }) => item.name, cell: name },
    ...(new Set(counters.map(unitOf)).size > 1 ? [group] : []),
    {
      id: 'value',
      title: 'Value',
      width: 'minmax(156px, 1.3fr)',
      numeric: true,
      value: (row) => valueOf(row)?.value ?? null,
      cell: value,
    },
    ...(counters.some(({ is_count }) => is_count) ? [rate] : []),
    extreme('min', 'Min'),
    extreme('max', 'Max'),
    ...(tab.info.sets.length > 1 ? [sampled] : []),
    { id: 'spark', title: 'Over time', width: 'minmax(80px, 1.6fr)', cell: spark },
  ]);

  async function copy() {
    // What is on screen may still be on its way to the latest selection.
    const latest = await call('summary', { scope: tab.scope, extremes: true });
    const exact = new Map(latest.counters.map((summary) => [summary.symbol, summary]));
    const source = tab.info.simulated ? ['simulated'] : [];
    const lines = (table?.orderedRows() ?? []).map(({ item: { name, symbol, group, unit } }) => {
      const { value = null, per_second = null, min = null, max = null, sampled_share = null } = exact.get(symbol) ?? {};
      return [name, symbol, group, value, unit, per_second, min, max, sampled_share, ...source];
    });
    const header = ['Counter', 'Symbol', 'Group', 'Value', 'Unit', 'Per second', 'Min', 'Max', 'Share sampled'];
    await copyTable([[...header, ...source.map(() => 'Source')], ...lines]);
  }

  function showMenu(event: MouseEvent, { item }: Row) {
    const shown = !!tab.tracks.trackOf(item.symbol);
    openMenu(event, [
      { label: 'Show as a track', checked: shown, run: () => tab.tracks.toggle(item.symbol) },
      ...counterMenu(tab, item),
    ]);
  }
</script>

{#snippet name({ item, hits }: Row)}
  <span class="swatch">
    {#if tab.tracks.trackOf(item.symbol)}<Swatch color={tab.tracks.colorOf(item)} />{/if}
  </span>
  <span class="truncate" title="{item.symbol}&#10;{item.description}"><Highlight text={item.name} {hits} /></span>
{/snippet}

{#snippet value(row: Row)}
  {const summary = $derived(valueOf(row))}
  {#if summary?.above_maximum}
    <span class="above" role="img" aria-label="Above its maximum" title="Above the most that this counter should reach">
      <Icon name="warning" size={12} />
    </span>
  {/if}
  <button
    type="button"
    class="value truncate"
    tabindex="-1"
    title="{formatInFull(summary?.value, row.item.unit)}&#10;Click to explain"
    onclick={() => tab.explain(row.item.symbol)}
  >
    {formatValue(summary?.value, row.item.unit)}
  </button>
{/snippet}

{#snippet spark({ item }: Row)}
  {const series = $derived(sparks.value?.get(item.symbol))}
  {#if series}<Sparkline {series} color={tab.tracks.colorOf(item)} isPercent={item.unit === 'percent'} />{/if}
{/snippet}

<div class="bar">
  <SearchBox label="Filter counters" --max-width="240px" bind:value={search} />
  <Segmented
    label="Which counters"
    bind:value={onlyTracks}
    options={[
      { value: false, label: 'All' },
      { value: true, label: 'On the timeline' },
    ]}
  />
  <FilterSelect
    {tab}
    label="Show only"
    --max-width="200px"
    filter={tab.filter}
    onchange={(filter) => (tab.filter = filter)}
  />
  <span class="grow"></span>
  <Button variant="quiet" icon="copy" disabled={rows.length === 0} onclick={() => attempt(copy)}>Copy</Button>
</div>
<Loaded query={tab.summary}>
  {#snippet children(summary)}
    {#if summary.intervals === 0}
      <NoIntervals {tab} />
    {:else}
      <DataTable
        bind:this={table}
        label="Counter values"
        {rows}
        {columns}
        key={({ item }) => item.symbol}
        selected={tab.focused?.symbol}
        onselect={({ item }) => (tab.focus = item.symbol)}
        onactivate={({ item }) => tab.tracks.toggle(item.symbol)}
        onmenu={showMenu}
        oncopy={() => attempt(copy)}
        onshown={(shown) => (visible = shown)}
      >
        {#snippet empty()}<EmptyState
            title="No counter matches"
            reason="Try fewer words, or look among all counters."
          />{/snippet}
      </DataTable>
    {/if}
  {/snippet}
</Loaded>

<style>
  .swatch {
    display: flex;
    flex: 0 0 8px;
  }
  .value {
    font-weight: 500;
  }
  .value:hover {
    color: var(--accent);
    text-decoration: underline;
  }
  .above {
    display: flex;
    color: var(--warning);
  }
</style>
