<script lang="ts">
  import { call } from '../../lib/backend';
  import { formatShare } from '../../lib/format';
  import { seriesColor } from '../../lib/palette';
  import { query } from '../../lib/query.svelte';
  import { Loaded } from '../../lib/widgets';
  import { shares } from './curves';
  import { colorOfSide, letterOf, scopeOf } from './sides.svelte';
  import type { ShownSide } from './traces';

  const { shown, symbol, format }: { shown: ShownSide[]; symbol: string; format: (value: number) => string } = $props();

  const BINS = 40;
  /** Each run's histogram has ends of its own, so it is fetched finely and then shared out. */
  const FETCHED_BINS = 256;

  let hovered = $state<number | null>(null);

  // As text, so that moving a timeline does not ask again.
  const question = $derived(JSON.stringify(shown.map((side) => ({ ...side, shiftNs: 0 }))));
  const spread = query(async () => {
    const asked = JSON.parse(question) as ShownSide[];
    const ofSide = ({ runs }: ShownSide) =>
      Promise.all(runs.map((run) => call('histogram', { scope: scopeOf(run), counter: symbol, bins: FETCHED_BINS })));
    const histograms = await Promise.all(asked.map(ofSide));
    const filled = histograms.flat().filter(({ counts }) => counts.some(Boolean));
    const [min, max] = [Math.min(...filled.map(({ min }) => min)), Math.max(...filled.map(({ max }) => max))];
    const sides = asked.map(({ index }, at) => ({ index, bins: shares(histograms[at] ?? [], min, max, BINS) }));
    return { min, max, sides, tallest: Math.max(...sides.flatMap(({ bins }) => bins)) };
  });

  const outline = (bins: number[], tallest: number) =>
    `M0 1${bins.map((share, bin) => `V${1 - share / tallest}H${bin + 1}`).join('')}V1`;
</script>

<div class="fill panel">
  <div class="bar"><h3 class="truncate">Spread of samples</h3></div>
  <Loaded query={spread}>
    {#snippet children({ min, max, sides, tallest })}
      {#if tallest > 0}
        <svg
          role="img"
          aria-label="Histograms from {format(min)} to {format(max)}"
          viewBox="0 0 {BINS} 1"
          preserveAspectRatio="none"
          onpointerleave={() => (hovered = null)}
        >
          {#each sides as { index, bins } (index)}
            <path
              data-side={letterOf(index)}
              style:color={seriesColor(colorOfSide(index))}
              d={outline(bins, tallest)}
            />
          {/each}
          {#each { length: BINS }, bin (bin)}
            <rect role="presentation" x={bin} width="1" height="1" onpointerenter={() => (hovered = bin)} />
          {/each}
        </svg>
        <p class="muted figure">
          {#if hovered === null}
            <span>{format(min)}</span><span>{format(max)}</span>
          {:else}
            {const bin = $derived(hovered)}
            <span>{format(min + ((max - min) * (bin + 0.5)) / BINS)}</span>
            <span>
              {sides.map(({ index, bins }) => `${letterOf(index)} ${formatShare(bins[bin] ?? 0)}`).join(', ')}
            </span>
          {/if}
        </p>
      {:else}
        <p class="muted">No single sample has a value.</p>
      {/if}
    {/snippet}
  </Loaded>
</div>

<style>
  .panel {
    border-left: 1px solid var(--border);
  }
  h3 {
    color: var(--muted);
    font-size: var(--text-small);
  }
  svg {
    flex: 1;
    min-height: 0;
    margin: 12px 10px 0;
    overflow: visible;
  }
  path {
    fill: currentColor;
    fill-opacity: 0.25;
    stroke: currentColor;
    stroke-width: 1.25;
    vector-effect: non-scaling-stroke;
  }
  rect {
    fill: transparent;
  }
  rect:hover {
    fill: var(--hover);
  }
  p {
    display: flex;
    justify-content: space-between;
    padding: 0 10px;
    font-size: 10px;
    line-height: 18px;
  }
</style>
