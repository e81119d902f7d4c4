<script lang="ts">
  import { untrack } from 'svelte';
  import type { TimeRange } from '../../lib/backend';
  import { trimZeros } from '../../lib/format';
  import { rangeBetween } from '../../lib/range';
  import { Swatch } from '../../lib/widgets';
  import { emptySeries, resample, type Layer } from './buckets';
  import { scaleFor } from './plot';
  import Readout from './Readout.svelte';
  import type { Line, PlotStrip, Scale } from './scene';
  import type { Surface } from './surface.svelte';
  import type { Viewport } from './viewport.svelte';

  interface Props {
    viewport: Viewport;
    surface: Surface;
    height: number;
    lines: Line[];
    /** Without one, the scale follows what is in view. */
    scale?: Scale;
    stacked?: boolean;
    watermarks?: number[];
    format: (value: number) => string;
  }

  const { viewport, surface, height, lines, scale, stacked = false, watermarks = [], format }: Props = $props();

  const MIN_LABELLED_PX = 32;
  /** Extremes are exact in any number of columns. Only the sum of a stack gains from more. */
  const SCALE_COLUMNS = 512;

  function columnsOf(layers: Layer[], range: TimeRange, count: number) {
    const columns = emptySeries(count);
    resample(layers, range, columns);
    return columns;
  }

  const limits = $derived(
    scale ??
      scaleFor(
        lines.map(({ layers }) => columnsOf(layers, viewport.range, SCALE_COLUMNS)),
        stacked,
        false,
      ),
  );

  /** None in a plot too low to spare the room, or for a plain percentage. */
  const scaleLabel = $derived.by(() => {
    if (height < MIN_LABELLED_PX) return null;
    const [low, high] = [trimZeros(format(limits.low)), trimZeros(format(limits.high))];
    return limits.low < 0 ? `${low} to ${high}` : high === '100 %' ? null : high;
  });

  const strip: PlotStrip = $derived({
    kind: 'plot',
    lines,
    scale: limits,
    stacked,
    watermarks,
    labelled: !!scaleLabel,
  });

  const readings = $derived.by(() => {
    if (viewport.readoutX === null) return [];
    const x = Math.floor(viewport.readoutX);
    const pixel = rangeBetween(viewport.nsAt(x), viewport.nsAt(x + 1));
    return lines
      .map(({ color, layers, levels }) => {
        const { value, min, max } = columnsOf(levels?.length ? levels : layers, pixel, 1);
        return { color, value: value[0] ?? NaN, min: min[0] ?? NaN, max: max[0] ?? NaN };
      })
      .filter(({ value }) => !Number.isNaN(value));
  });

  const paint = untrack(() => surface).strip(() => strip);
</script>

<div class="place" {@attach paint}></div>
{#if scaleLabel}<span class="scale figure">{scaleLabel}</span>{/if}
{#if viewport.readoutX !== null && readings.length > 0}
  <Readout x={viewport.readoutX} width={viewport.width}>
    {#each readings as { color, value, min, max }, index (index)}
      <Swatch {color} />
      {format(value)}
      {#if lines.length === 1 && format(min) !== format(max)}<span class="extremes muted">
          {format(min)} to {format(max)}
        </span>{/if}
    {/each}
  </Readout>
{/if}

<style>
  .place {
    height: 100%;
  }
  .scale {
    position: absolute;
    top: 0;
    left: 4px;
    color: var(--muted);
    font-size: 10px;
    line-height: 12px;
    pointer-events: none;
  }
  .extremes {
    display: none;
  }
  :global(.timeline-row:hover) .extremes {
    display: inline;
  }
</style>
