<script lang="ts">
  import type { Histogram } from '../../lib/backend';
  import { formatCount } from '../../lib/format';
  import { seriesColor } from '../../lib/palette';

  interface Props {
    histogram: Histogram;
    format: (value: number) => string;
    color: number;
    /** The value over the whole selection, which is marked. */
    overall?: number | null;
  }

  const { histogram, format, color, overall }: Props = $props();

  let hovered = $state<number | null>(null);

  const { min, max, counts } = $derived(histogram);
  const tallest = $derived(Math.max(...counts));
  const total = $derived(counts.reduce((sum, count) => sum + count, 0));
  const edge = (bin: number) => format(min + ((max - min) * bin) / counts.length);
</script>

{#if total === 0}
  <p class="muted">No interval here has a value.</p>
{:else if format(min) === format(max)}
  <p class="muted">{format(min)} in {total === 1 ? 'the only interval' : `all ${formatCount(total, 'interval')}`}.</p>
{:else}
  <figure>
    <div
      class="bins"
      role="img"
      aria-label="Histogram of {formatCount(total, 'interval')}, from {format(min)} to {format(max)}"
      style:color={seriesColor(color)}
      onpointerleave={() => (hovered = null)}
    >
      {#each counts as count, bin (bin)}
        <div class="bin" role="presentation" onpointerenter={() => (hovered = bin)}>
          {#if count > 0}<div style:height="{(100 * count) / tallest}%"></div>{/if}
        </div>
      {/each}
      {#if overall != null && overall >= min && overall <= max}
        <div class="overall" style:left="{(100 * (overall - min)) / (max - min)}%"></div>
      {/if}
    </div>
    <figcaption class="muted small figure">
      {#if hovered === null}
        <span>{format(min)}</span><span>{format(max)}</span>
      {:else}
        <span>{edge(hovered)} to {edge(hovered + 1)}</span><span>{formatCount(counts[hovered] ?? 0, 'interval')}</span>
      {/if}
    </figcaption>
  </figure>
{/if}

<style>
  .bins {
    position: relative;
    display: flex;
    height: 56px;
    border-bottom: 1px solid var(--border);
  }
  .bin {
    display: flex;
    flex: 1;
    align-items: end;
    padding-right: 1px;
  }
  .bin:hover {
    background: var(--hover);
  }
  .bin div {
    flex: 1;
    /* One interval among millions must still show. */
    min-height: 2px;
    background: currentColor;
    opacity: 0.75;
  }
  .overall {
    position: absolute;
    inset-block: 0;
    border-left: 1px dashed var(--text);
    pointer-events: none;
  }
  figcaption {
    display: flex;
    justify-content: space-between;
    margin-top: 2px;
  }
</style>
