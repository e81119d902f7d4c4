<script lang="ts">
  import { copyTable } from '../../lib/clipboard';
  import { Badge, DataTable, EmptyState, tableCells, type Column } from '../../lib/widgets';
  import Bits from './Bits.svelte';
  import { hex, type Line, type Placed } from './lines';

  interface Props {
    lines: Line[];
    /** Of the two sides, in a comparison. */
    titles: [string, string] | null;
    /** Whether writes name the counters that they feed. */
    isWired: boolean;
    selected: number | null;
  }

  let { lines, titles, isWired, selected = $bindable() }: Props = $props();

  const SIGNS = { same: '', changed: '≠', removed: '−', added: '+' };
  /** Below this there is room for hex only. */
  const WIDTH_FOR_BITS = 760;
  const WIDTH_FOR_COUNTERS = 340;

  let width = $state(0);
  let table = $state<ReturnType<typeof DataTable<Line>>>();

  $effect(() => table?.reveal(lines.findIndex(({ index }) => index === selected)));

  const either = (line: Line) => (line.left ?? line.right) as Placed;
  const valueOf = (write?: Placed) => (write ? hex(write.value) : null);

  const register: Column<Line>[] = [
    { id: 'type', title: 'Block', width: '52px', value: (line) => either(line).type },
    { id: 'address', title: 'Address', width: '86px', mono: true, value: (line) => hex(either(line).address) },
    { id: 'name', title: 'Register', width: 'minmax(110px, 150px)', value: (line) => either(line).name, cell: name },
  ];
  const number = (side: 'left' | 'right', title: string): Column<Line> => ({
    id: `${side}-number`,
    title,
    width: '46px',
    numeric: true,
    value: (line) => line[side]?.number ?? null,
    cell: position,
  });

  const slots: Column<Line> = {
    id: 'slots',
    title: 'Slot',
    width: '104px',
    value: (line) => either(line).slots.join(', '),
  };
  const feeds: Column<Line> = {
    id: 'feeds',
    title: 'Counters',
    width: 'minmax(120px, 1fr)',
    mono: true,
    value: ({ left, right }) =>
      [...new Set([left, right].flatMap((write) => write?.feeds.join(', ') || []))].join(' → '),
  };

  const columns: Column<Line>[] = $derived.by(() => {
    const spare = width - (isWired ? WIDTH_FOR_COUNTERS : 0);
    const bits = (id: string, cell: Column<Line>['cell'], sides: number) =>
      spare > WIDTH_FOR_BITS + 380 * (sides - 1) ? [{ id, title: 'Bits', width: '246px', cell }] : [];
    if (!titles) {
      return [
        number('left', '#'),
        ...register,
        { id: 'value', title: 'Value', width: '86px', mono: true, value: (line) => valueOf(line.left) },
        ...bits('bits', leftBits, 1),
        ...(isWired ? [slots, feeds] : []),
      ];
    }
    return [
      { id: 'change', title: 'Diff', width: '38px', value: (line) => line.change, cell: sign },
      ...register,
      number('left', '#'),
      {
        id: 'left',
        title: titles[0],
        width: 'minmax(90px, 104px)',
        value: (line) => valueOf(line.left),
        cell: leftValue,
      },
      ...bits('left-bits', leftBits, 2),
      number('right', '#'),
      {
        id: 'right',
        title: titles[1],
        width: 'minmax(90px, 104px)',
        value: (line) => valueOf(line.right),
        cell: rightValue,
      },
      ...bits('right-bits', rightBits, 2),
      ...(isWired ? [feeds] : []),
    ];
  });

  export function copy() {
    return copyTable(tableCells(lines, columns));
  }
</script>

{#snippet sign({ change }: Line)}
  <strong class={change} title={change}>
    <span aria-hidden="true">{SIGNS[change]}</span><span class="screen-reader-only">{change}</span>
  </strong>
{/snippet}

{#snippet position(line: Line, column: Column<Line>)}<span class="muted small">{column.value?.(line)}</span>{/snippet}

{#snippet name(line: Line)}
  {const { name } = $derived(either(line))}
  <span class={['truncate', name ? 'mono' : 'muted']} title={name}>{name ?? 'undocumented'}</span>
  {#if [line.left, line.right].some((write) => write?.drivers.some(({ accepts }) => !accepts))}
    <Badge tone="danger" title="A driver's allow-list refuses this address">Refused</Badge>
  {/if}
{/snippet}

{#snippet value(write: Placed | undefined, tone: string | false)}
  {#if write}<code class={[tone]}>{hex(write.value)}</code>{/if}
{/snippet}
{#snippet leftValue({ left, change }: Line)}{@render value(left, change !== 'same' && 'removed tinted')}{/snippet}
{#snippet rightValue({ right, change }: Line)}{@render value(right, change !== 'same' && 'added tinted')}{/snippet}
{#snippet leftBits({ left, right }: Line)}{#if left}<Bits value={left.value} against={right?.value} />{/if}{/snippet}
{#snippet rightBits({ left, right }: Line)}{#if right}<Bits value={right.value} against={left?.value} />{/if}{/snippet}

<div class="fill" bind:clientWidth={width}>
  <DataTable
    bind:this={table}
    label="Register writes"
    rows={lines}
    {columns}
    key={({ index }) => index}
    sortable={false}
    bind:selected={() => selected, (index) => (selected = Number(index))}
  >
    {#snippet empty()}
      <EmptyState
        icon="chip"
        title="No writes to show"
        reason="None passes the search and the filter, or the set has none."
      />
    {/snippet}
  </DataTable>
</div>

<style>
  strong {
    position: relative;
  }
  .removed {
    color: var(--lower);
  }
  .added {
    color: var(--higher);
  }
  .tinted {
    margin: 0 -4px;
    padding: 1px 4px;
    border-radius: 3px;
    background: color-mix(in srgb, currentcolor 9%, var(--surface));
  }
</style>
