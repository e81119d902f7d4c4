<script lang="ts">
  import type { CompareSection, CounterChange } from '../../lib/backend';
  import IntervalBar from './IntervalBar.svelte';
  import { scaleOf } from './lines';
  import { choices } from './sides.svelte';
  import { toneOf, withMinus } from './text';

  const { section }: { section: CompareSection } = $props();

  /** A trace can have thousands of kernels, and these rows are not virtual. */
  const MAX_LINES = 200;

  const { topic, title, lines } = $derived(section);
  const scale = $derived(scaleOf(lines.flatMap(({ change }) => change ?? [])));
  const columns = $derived(section.columns.map((column, at) => ({ ...column, at })));
  /** The bar takes the verdict's place. */
  const hasBars = $derived(topic !== 'limits' && topic !== 'gates');
  const shown = $derived(hasBars ? columns.slice(0, -1) : columns);

  function showCharts({ symbol }: CounterChange) {
    Object.assign(choices, { view: 'counters', detail: 'charts', symbol });
  }
</script>

<table aria-label={title} class={topic}>
  <thead>
    <tr>
      {#each shown as column (column.at)}<th scope="col" class={column.role}>{column.title}</th>{/each}
      {#if hasBars}<th scope="col" class="effect">Effect, within ±{scale} %</th>{/if}
    </tr>
  </thead>
  <tbody>
    {#each lines.slice(0, MAX_LINES) as { cells, change }, row (row)}
      <tr>
        {#each shown as { role, at } (at)}
          {const text = $derived(cells[at] ?? '')}
          {#if at === 0 && change && topic === 'counters'}
            <td class="truncate">
              <button type="button" class="link" title="Show {text} over time" onclick={() => showCharts(change)}>
                {change.name || text}
              </button>
            </td>
          {:else if role === 'text'}
            <td class="truncate" title={change?.name ?? text}>{text}</td>
          {:else if role === 'change' && change}
            <td class={['figure', { certain: change.stands_out }]} style:color={toneOf(change)}>{withMinus(text)}</td>
          {:else}
            <td class={['figure', { muted: role === 'interval' }]}>{withMinus(text)}</td>
          {/if}
        {/each}
        {#if hasBars && change}<td class="effect"><div class="row"><IntervalBar {change} {scale} /></div></td>{/if}
      </tr>
    {/each}
  </tbody>
</table>
{#if lines.length > MAX_LINES}<p class="muted small">These are the first {MAX_LINES}.</p>{/if}

<style>
  table {
    width: 100%;
    border-collapse: collapse;
    table-layout: fixed;
  }
  th,
  td {
    height: var(--row-height);
    padding: 0 0 0 8px;
    border-bottom: 1px solid var(--grid);
    text-align: right;
  }
  th {
    overflow: hidden;
    color: var(--muted);
    font-size: var(--text-small);
    font-weight: 500;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .text,
  .truncate {
    text-align: left;
  }
  tr > :first-child {
    padding-left: 0;
  }
  .baseline,
  .candidate,
  .interval {
    width: 14.5%;
  }
  .difference,
  .change {
    width: 8.5%;
  }
  /* It takes the room of a difference too, so that the values of all tables line up. */
  :not(.zones) > thead .change {
    width: 17%;
  }
  .effect {
    width: 17%;
    padding-left: 16px;
    text-align: center;
  }
  .limits th:first-child {
    width: 22.5%;
  }
  .certain {
    font-weight: 600;
  }
</style>
