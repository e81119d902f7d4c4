<script lang="ts">
  import { copyTable } from '../../lib/clipboard';
  import { Badge, DataTable, EmptyState, tableCells, type Column } from '../../lib/widgets';
  import { hex, MEANINGS, titlesOf, type CounterLine, type Listing, type Side } from './lines';

  interface Props {
    lines: CounterLine[];
    listing: Listing;
    selected: string | null;
  }

  let { lines, listing, selected = $bindable() }: Props = $props();

  const TONES = {
    moved: 'neutral',
    reprogrammed: 'warning',
    redefined: 'warning',
    removed: 'accent',
    added: 'accent',
  } as const;

  let table = $state<ReturnType<typeof DataTable<CounterLine>>>();

  $effect(() => table?.reveal(lines.findIndex(({ symbol }) => symbol === selected)));

  const counter: Column<CounterLine> = {
    id: 'counter',
    title: 'Counter',
    width: 'minmax(180px, 420px)',
    mono: true,
    value: ({ symbol }) => symbol,
  };
  const slots = (side: Side, title: string): Column<CounterLine> => ({
    id: side,
    title,
    width: 'minmax(110px, 150px)',
    value: (line) => line[side]?.slots.join(', ') ?? null,
  });
  const events: Column<CounterLine> = {
    id: 'events',
    title: 'Event selects',
    width: 'minmax(110px, 1fr)',
    mono: true,
    value: ({ left }) => {
      const writes = left?.writes.flatMap((at) => listing.left.writes[at] ?? []) ?? [];
      const selects = writes.filter(({ slots, value }) => slots.length === 1 && value !== 0);
      return [...new Set(selects.map(({ value }) => hex(value)))].join(', ');
    },
  };

  const columns: Column<CounterLine>[] = $derived.by(() => {
    const titles = titlesOf(listing);
    if (!titles) return [counter, slots('left', 'Slots'), events];
    return [
      { id: 'change', title: 'Diff', width: '112px', value: ({ change }) => change, cell: badge },
      counter,
      ...(listing.left.is_wired ? [slots('left', titles[0])] : []),
      ...(listing.right?.is_wired ? [slots('right', titles[1])] : []),
    ];
  });

  export function copy() {
    return copyTable(tableCells(lines, columns));
  }
</script>

{#snippet badge({ change }: CounterLine)}
  {#if change !== 'same'}<Badge tone={TONES[change]} title={MEANINGS[change]}>{change}</Badge>{/if}
{/snippet}

<DataTable
  bind:this={table}
  label="Counters of the set"
  rows={lines}
  {columns}
  key={({ symbol }) => symbol}
  sortable={false}
  bind:selected={() => selected, (symbol) => (selected = String(symbol))}
>
  {#snippet empty()}
    <EmptyState icon="chip" title="No counters to show" reason="None passes the search and the filter." />
  {/snippet}
</DataTable>
