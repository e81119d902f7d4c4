<script lang="ts" generics="Row">
  import type { Snippet } from 'svelte';
  import { copyTable } from '../clipboard';
  import { clamp } from '../numbers';
  import Icon from './Icon.svelte';
  import { sortRows, tableCells, type Column, type Sort } from './table';

  interface Props {
    label: string;
    rows: readonly Row[];
    columns: readonly Column<Row>[];
    key: (row: Row) => string | number;
    /** The key of the highlighted row. */
    selected?: string | number | null;
    sort?: Sort | null;
    /** Turn this off where the order of the rows carries meaning. */
    sortable?: boolean;
    /** A click, or a move with the arrow keys. */
    onselect?: (row: Row) => void;
    /** A double click, or Enter. */
    onactivate?: (row: Row) => void;
    onmenu?: (event: MouseEvent, row: Row) => void;
    /** What Ctrl+C does. By default it copies every row's plain values. */
    oncopy?: () => void;
    /** Told which rows are on screen, for cells that fetch their own data. */
    onshown?: (rows: readonly Row[]) => void;
    empty?: Snippet;
  }

  let {
    label,
    rows,
    columns,
    key,
    selected = $bindable(null),
    sort = $bindable(null),
    sortable = true,
    onselect,
    onactivate,
    onmenu,
    oncopy = () => copyTable(tableCells(sorted, columns)),
    onshown,
    empty,
  }: Props = $props();

  const ROW_PX = 24;
  const SPARE_ROWS = 6;
  const id = $props.id();

  let scroller = $state<HTMLElement>();
  let scrollTop = $state(0);
  let height = $state(0);

  const sorted = $derived(sortRows(rows, columns, sort));
  const first = $derived(Math.max(0, Math.floor(scrollTop / ROW_PX) - SPARE_ROWS));
  const shown = $derived(sorted.slice(first, first + Math.ceil(height / ROW_PX) + 2 * SPARE_ROWS));
  const selectedIndex = $derived(selected === null ? -1 : sorted.findIndex((row) => key(row) === selected));

  $effect(() => onshown?.(shown));

  /** The rows in the order shown. */
  export function orderedRows() {
    return sorted;
  }

  export function reveal(index: number) {
    if (!scroller || index < 0) return;
    scroller.scrollTop = clamp(scroller.scrollTop, (index + 2) * ROW_PX - scroller.clientHeight, index * ROW_PX);
  }

  function select(row: Row) {
    selected = key(row);
    onselect?.(row);
  }

  /** Each click goes on to the next of: the natural direction, its reverse, unsorted. */
  function cycleSort({ id: column, numeric = false }: Column<Row>) {
    if (sort?.column !== column) sort = { column, descending: numeric };
    else sort = sort.descending === numeric ? { column, descending: !numeric } : null;
  }

  function onkeydown(event: KeyboardEvent) {
    if (event.target !== scroller) return;
    const page = Math.floor(height / ROW_PX) - 1;
    const all = sorted.length;
    const step = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page, Home: -all, End: all }[event.key];
    const index = clamp(selectedIndex + (step ?? 0), 0, all - 1);
    const row = sorted[index];
    if (row === undefined) return;
    if (step) {
      select(row);
      reveal(index);
    } else if (event.key === 'Enter') onactivate?.(row);
    else if (event.key === 'c' && (event.ctrlKey || event.metaKey) && getSelection()?.isCollapsed) oncopy();
    else return;
    event.preventDefault();
  }
</script>

{#if rows.length === 0 && empty}
  {@render empty()}
{:else}
  <div
    class="table"
    role="grid"
    tabindex="0"
    aria-label={label}
    aria-rowcount={rows.length + 1}
    aria-activedescendant={shown[selectedIndex - first] === undefined ? undefined : `${id}-${selectedIndex}`}
    style:--columns={columns.map((column) => column.width).join(' ')}
    bind:this={scroller}
    bind:clientHeight={height}
    onscroll={(event) => (scrollTop = event.currentTarget.scrollTop)}
    {onkeydown}
    {@attach (element) => void (scrollTop = element.scrollTop)}
  >
    <div class="line head" role="row" aria-rowindex={1}>
      {#each columns as column (column.id)}
        {const order = $derived(
          sort?.column === column.id ? (sort.descending ? 'descending' : 'ascending') : undefined,
        )}
        <div class={{ numeric: column.numeric }} role="columnheader" title={column.hint} aria-sort={order}>
          {#if sortable && column.value}
            <button type="button" class="row" onclick={() => cycleSort(column)}>
              <span class="truncate">{column.title}</span>
              {#if order}<Icon name={order === 'descending' ? 'arrow-down' : 'arrow-up'} size={11} />{/if}
            </button>
          {:else}
            <span class="truncate">{column.title}</span>
          {/if}
        </div>
      {/each}
    </div>
    <div class="rows" role="rowgroup" style:height="{sorted.length * ROW_PX}px" style:padding-top="{first * ROW_PX}px">
      {#each shown as row, offset (key(row))}
        <!-- The grid takes the keys for its rows. -->
        <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus -->
        <div
          id="{id}-{first + offset}"
          class="line"
          role="row"
          aria-rowindex={first + offset + 2}
          aria-selected={first + offset === selectedIndex}
          onclick={() => select(row)}
          ondblclick={() => onactivate?.(row)}
          oncontextmenu={(event) => onmenu?.(event, row)}
        >
          {#each columns as column (column.id)}
            <div class={{ numeric: column.numeric, mono: column.mono }} role="gridcell">
              {#if column.cell}
                {@render column.cell(row, column)}
              {:else}
                {const text = $derived(column.text?.(row) ?? String(column.value?.(row) ?? ''))}
                <span class="truncate" title={column.numeric ? column.inFull?.(row) : text}>{text}</span>
              {/if}
            </div>
          {/each}
        </div>
      {/each}
    </div>
  </div>
{/if}

<style>
  .table {
    flex: 1;
    min-width: 0;
    min-height: 0;
    overflow: auto;
    overflow-anchor: none;
    outline-offset: -2px;
  }
  .line {
    display: grid;
    grid-template-columns: var(--columns);
    min-width: min-content;
    height: var(--row-height);
    padding: 0 4px;
    cursor: default;
  }
  .line > div {
    display: flex;
    align-items: center;
    gap: 6px;
    min-width: 0;
    padding: 0 8px;
    white-space: nowrap;
  }
  .numeric {
    justify-content: flex-end;
    font-variant-numeric: tabular-nums;
  }
  .head {
    position: sticky;
    top: 0;
    z-index: 1;
    background: var(--surface);
    box-shadow: inset 0 -1px var(--grid);
    color: var(--muted);
    font-size: var(--text-small);
    font-weight: 500;
  }
  .head button {
    gap: 3px;
    height: 100%;
  }
  .head button:hover,
  [aria-sort] {
    color: var(--text);
  }
  .rows .line:hover {
    background: var(--hover);
  }
  .rows .line[aria-selected='true'] {
    background: var(--accent-soft);
  }
</style>
