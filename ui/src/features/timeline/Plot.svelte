<script lang="ts">
  import { canvasColors } from '../../lib/canvas-colors';
  import { trimZeros } from '../../lib/format';
  import { Swatch } from '../../lib/widgets';
  import { emptySeries, resample, type Layer } from './buckets';
  import { paintBackdrop, paintPlot, scaleFor, type Scale } from './plot';
  import { Raster } from './raster';
  import Readout from './Readout.svelte';
  import { columnsAcross, type Axis } from './viewport.svelte';

  interface Props {
    axis: Axis;
    height: number;
    lines: { color: number; layers: Layer[] }[];
    /** Without one, the scale follows what is in view. */
    scale?: Scale;
    stacked?: boolean;
    watermarks?: number[];
    /** Without it the plot shows no figures. */
    format?: (value: number) => string;
    pointerX?: number | null;
  }

  const { axis, height, lines, scale, stacked = false, watermarks = [], format, pointerX = null }: Props = $props();

  const MIN_LABELLED_PX = 32;

  const across = $derived(axis.backdrop.row.length);
  const count = $derived(lines.length);
  const buffers = $derived(Array.from({ length: count }, () => emptySeries(across)));
  const raster = $derived(new Raster(across, columnsAcross(height)));

  const shown = $derived(
    lines.map(({ color, layers }, index) => {
      const columns = buffers[index] ?? emptySeries(across);
      resample(layers, axis.range, columns);
      return { color, columns };
    }),
  );
  const limits = $derived(
    scale ??
      scaleFor(
        shown.map(({ columns }) => columns),
        stacked,
        false,
      ),
  );

  /** None in a plot too low to spare the room, or for a plain percentage. */
  const scaleLabel = $derived.by(() => {
    if (!format || height < MIN_LABELLED_PX) return null;
    const [low, high] = [trimZeros(format(limits.low)), trimZeros(format(limits.high))];
    return limits.low < 0 ? `${low} to ${high}` : high === '100 %' ? null : high;
  });

  const readings = $derived.by(() => {
    if (pointerX === null) return [];
    const column = Math.floor((pointerX / axis.width) * across);
    return shown
      .map(({ color, columns: { value, min, max } }) => ({
        color,
        value: value[column] ?? NaN,
        min: min[column] ?? NaN,
        max: max[column] ?? NaN,
      }))
      .filter(({ value }) => !Number.isNaN(value));
  });

  let context: CanvasRenderingContext2D | null = null;

  function draw(canvas: HTMLCanvasElement) {
    const pixelRatio = raster.height / height;
    const colors = canvasColors();
    const lines = shown.map(({ color, columns }) => ({ color: colors.series(color), columns }));
    paintBackdrop(raster, axis.backdrop, colors, pixelRatio);
    paintPlot(raster, { lines, scale: limits, stacked, watermarks, labelled: !!scaleLabel }, colors, pixelRatio);
    if (canvas.width !== raster.width) canvas.width = raster.width;
    if (canvas.height !== raster.height) canvas.height = raster.height;
    // The hint keeps the canvas in main memory, where its pixels are made.
    context ??= canvas.getContext('2d', { alpha: false, willReadFrequently: true });
    context?.putImageData(raster.image, 0, 0);
  }
</script>

<canvas aria-hidden="true" style:width="{axis.width}px" style:height="{height}px" {@attach draw}></canvas>
{#if scaleLabel}<span class="scale figure">{scaleLabel}</span>{/if}
{#if format && pointerX !== null && readings.length > 0}
  <Readout x={pointerX} width={axis.width}>
    {#each readings as { color, value, min, max }, index (index)}
      <Swatch {color} />
      {format(value)}
      {#if count === 1 && format(min) !== format(max)}<span class="extremes muted">
          {format(min)} to {format(max)}
        </span>{/if}
    {/each}
  </Readout>
{/if}

<style>
  canvas {
    display: block;
  }
  /* Stretched without blending, a peak keeps its colour, and a browser with no GPU has less to do. */
  :global([data-draft]) canvas {
    image-rendering: pixelated;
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
