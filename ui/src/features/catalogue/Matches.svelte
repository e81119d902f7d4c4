<script lang="ts">
  import { untrack } from 'svelte';
  import type { CounterHit, SearchResults, SetHit } from '../../lib/backend';
  import { clamp } from '../../lib/numbers';
  import { Badge, DataTable, EmptyState, Highlight, type Column } from '../../lib/widgets';
  import type { Picker } from './picker.svelte';
  import Tick from './Tick.svelte';

  interface Props {
    picker: Picker;
    found: SearchResults & { query: string };
    onactivate: () => void;
  }

  const { picker, found, onactivate }: Props = $props();

  const ROW_PX = 24;
  const SETS_ABOVE_COUNTERS = 5;

  let setTable = $state<DataTable<SetHit>>();
  let counterTable = $state<DataTable<CounterHit>>();

  const searching = $derived(found.query.trim() !== '');
  const counters = $derived(searching ? found.counters : []);
  const shownCounter = $derived(counters.findIndex(({ symbol }) => symbol === picker.counter));
  const shownSet = $derived(shownCounter < 0 ? found.sets.findIndex(({ symbol }) => symbol === picker.set) : -1);

  const setColumns: Column<SetHit>[] = [
    { id: 'set', title: 'Set', width: 'minmax(0, 1fr)', value: (set) => set.symbol, cell: setCell },
    { id: 'counters', title: 'Counters', width: '76px', numeric: true, value: (set) => set.counters },
  ];
  const counterColumns: Column<CounterHit>[] = $derived([
    {
      id: 'counter',
      title:
        found.counter_count > counters.length
          ? `Counter (best ${counters.length} of ${found.counter_count})`
          : 'Counter',
      width: 'minmax(0, 1fr)',
      value: (counter) => counter.name,
      cell: counterCell,
    },
    { id: 'sets', title: 'Found in', width: '136px', value: (counter) => counter.sets.join(' '), cell: holdersCell },
  ]);

  /** The two lists count as one, sets first. */
  function show(position: number) {
    const [set, counter] = [found.sets[position], counters[position - found.sets.length]];
    if (set) picker.showSet(set.symbol);
    else if (counter) picker.showCounter(counter);
    (set ? setTable : counterTable)?.reveal(set ? position : position - found.sets.length);
  }

  /** Lets the search box move through the matches. */
  export function steer(event: KeyboardEvent) {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const position = shownCounter < 0 ? shownSet : found.sets.length + shownCounter;
    if (step) show(clamp(position + step, 0, found.sets.length + counters.length - 1));
    else if (event.key === 'Enter' && position >= 0) onactivate();
    else return;
    event.preventDefault();
  }

  $effect(() => {
    void found;
    untrack(() => {
      if (searching || shownSet < 0) show(0);
      else setTable?.reveal(shownSet);
    });
  });
</script>

{#snippet setCell({ symbol, name, hits }: SetHit)}
  {#if picker.device}
    <Tick
      label="Rotate through {symbol}"
      checked={picker.ticked.includes(symbol)}
      ontoggle={() => picker.toggleSet(symbol)}
    />
  {/if}
  <span class="truncate" title={name}><Highlight text={symbol} {hits} /></span>
{/snippet}

{#snippet counterCell({ symbol, name, hits, unavailable }: CounterHit)}
  {#if picker.device}
    <Tick
      label="Record {name}"
      checked={picker.wanted.includes(symbol)}
      disabled={unavailable}
      ontoggle={() => picker.toggleCounter(symbol)}
    />
  {/if}
  <span class="truncate" title={symbol}><Highlight text={name} {hits} /></span>
{/snippet}

{#snippet holdersCell({ sets, unavailable }: CounterHit)}
  {#if unavailable}
    <Badge>Not on this chip</Badge>
  {:else}
    <span class="truncate muted">{sets.length === 1 ? sets[0] : `${sets.length} sets`}</span>
  {/if}
{/snippet}

{#if found.sets.length > 0}
  <div
    class={['fill', counters.length > 0 && 'short']}
    style:--height="{(Math.min(found.sets.length, SETS_ABOVE_COUNTERS) + 1) * ROW_PX + 6}px"
  >
    <DataTable
      bind:this={setTable}
      label="Sets"
      rows={found.sets}
      columns={setColumns}
      key={(set) => set.symbol}
      sortable={false}
      bind:selected={() => found.sets[shownSet]?.symbol ?? null, () => {}}
      onselect={(set) => picker.showSet(set.symbol)}
      {onactivate}
    />
  </div>
{/if}
{#if counters.length > 0}
  <DataTable
    bind:this={counterTable}
    label="Matching counters"
    rows={counters}
    columns={counterColumns}
    key={(counter) => counter.symbol}
    sortable={false}
    bind:selected={() => picker.counter, () => {}}
    onselect={(counter) => picker.showCounter(counter)}
    {onactivate}
  />
{:else if found.sets.length === 0}
  <EmptyState icon="search" title="Nothing matches" reason="Try fewer words, or another platform." />
{/if}

<style>
  .short {
    flex: none;
    height: var(--height);
    border-bottom: 1px solid var(--grid);
  }
</style>
