<script lang="ts">
  import type { CounterChange } from '../../lib/backend';
  import { formatLevel } from '../../lib/format';
  import { workbench, type CaptureTab } from '../../lib/state';
  import Histograms from './Histograms.svelte';
  import { sides, titleOf } from './sides.svelte';
  import Timelines from './Timelines.svelte';

  const { counter, changes }: { counter: CounterChange; changes: (CounterChange | undefined)[] } = $props();

  const symbol = $derived(counter.symbol);
  const first = $derived(workbench.find(sides.compared[0]?.runs[0]?.capture ?? -1));
  const info = $derived(first?.counters.get(symbol));
  const isOnScale = (tab?: CaptureTab) =>
    tab?.counters.get(symbol)?.unit === info?.unit && tab?.info.row_ns === first?.info.row_ns;
  /** The sides that have the counter, in the baseline's unit. */
  const shown = $derived(
    sides.compared
      .filter((_, position) => position === 0 || changes[position - 1])
      .filter(({ runs }) => runs.every(({ capture }) => isOnScale(workbench.find(capture)))),
  );
  const leftOut = $derived(
    sides.compared.flatMap(({ index }) => (shown.some((side) => side.index === index) ? [] : titleOf(index))),
  );
  const format = (value: number) => (info ? formatLevel(value, info) : '');
</script>

{#if info}
  <div class="charts">
    <Timelines {shown} {symbol} name={counter.name || symbol} {format} isPercent={info.unit === 'percent'} />
    <Histograms {shown} {symbol} {format} />
  </div>
  {#if leftOut.length > 0}
    <p class="muted small">Not drawn, since the counter is missing there or on another scale: {leftOut.join(', ')}.</p>
  {/if}
{/if}

<style>
  p {
    padding: 2px 8px;
    border-top: 1px solid var(--grid);
  }
  .charts {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr) minmax(190px, 26%);
    min-height: 0;
  }
</style>
