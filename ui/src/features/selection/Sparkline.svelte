<script lang="ts">
  import type { Series } from '../../lib/backend';
  import { seriesColor } from '../../lib/palette';
  import { scaleFor } from '../timeline/plot';

  const { series, color, isPercent }: { series: Series; color: number; isPercent: boolean } = $props();

  const HEIGHT = 16;

  const paths = $derived.by(() => {
    const { low, high } = scaleFor([series], false, isPercent);
    const y = (value = 0) => (HEIGHT * (1 - (value - low) / (high - low))).toFixed(2);
    let [line, band] = ['', ''];
    for (const [x, value] of series.value.entries()) {
      if (Number.isNaN(value)) continue;
      line += `${Number.isNaN(series.value[x - 1] ?? NaN) ? `M${x} ` : 'V'}${y(value)}h1`;
      band += `M${x} ${y(series.max[x])}h1V${y(series.min[x])}h-1z`;
    }
    return { line, band };
  });
</script>

<svg
  viewBox="0 0 {series.value.length} {HEIGHT}"
  height={HEIGHT}
  preserveAspectRatio="none"
  aria-hidden="true"
  style:color={seriesColor(color)}
>
  <path class="band" d={paths.band} />
  <path class="line" d={paths.line} />
</svg>

<style>
  svg {
    width: 100%;
    overflow: visible;
  }
  .band {
    fill: currentColor;
    opacity: 0.2;
  }
  .line {
    fill: none;
    stroke: currentColor;
    vector-effect: non-scaling-stroke;
  }
</style>
