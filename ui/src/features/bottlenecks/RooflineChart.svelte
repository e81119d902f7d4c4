<script lang="ts">
  import type { Roof } from '../../lib/backend';
  import { formatValue, trimZeros } from '../../lib/format';
  import { logAxis } from './log-axis';
  import { formatFlops, type NamedPoint } from './roofline';

  interface Props {
    points: NamedPoint[];
    roofs: Roof[];
    peakGbps: number | null;
    selected: string | number | null;
  }

  let { points, roofs, peakGbps, selected = $bindable() }: Props = $props();

  const MARGIN = { left: 88, right: 20, top: 16, bottom: 36 };

  let width = $state(0);
  let height = $state(0);

  const flats = $derived(roofs.flatMap(({ name, peak }) => (peak.value ? [{ name, gflops: peak.value }] : [])));
  /** The highest roof, up to which the memory ceiling rises. */
  const peakGflops = $derived(flats.length > 0 ? Math.max(...flats.map(({ gflops }) => gflops)) : null);
  const ridge = $derived(peakGflops && peakGbps ? peakGflops / peakGbps : null);
  const intensities = $derived([
    ...points.map((point) => point.flops_per_byte),
    ...flats.flatMap(({ gflops }) => (peakGbps ? [gflops / peakGbps / 8, (4 * gflops) / peakGbps] : [])),
  ]);
  const rates = $derived([
    ...points.map((point) => point.gflops),
    ...flats.flatMap(({ gflops }) => [gflops / 10, gflops]),
  ]);
  const [left, right] = $derived([MARGIN.left, width - MARGIN.right]);
  const [top, bottom] = $derived([MARGIN.top, height - MARGIN.bottom]);
  const x = $derived(logAxis(intensities, left, right, 56));
  const y = $derived(logAxis(rates, bottom, top, 22));

  /** The memory ceiling, from where it enters the plot to the ridge or the edge. */
  const slope = $derived.by(() => {
    if (!peakGbps) return null;
    const [from, to] = [Math.max(x.low, y.low / peakGbps), ridge ?? Math.min(x.high, y.high / peakGbps)];
    if (from >= to) return null;
    const [x1, y1, x2, y2] = [x.at(from), y.at(from * peakGbps), x.at(to), y.at(to * peakGbps)];
    const degrees = (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI;
    return { ends: { x1, y1, x2, y2 }, middle: `translate(${(x1 + x2) / 2} ${(y1 + y2) / 2}) rotate(${degrees})` };
  });
</script>

<div class="chart" bind:clientWidth={width} bind:clientHeight={height}>
  {#if right > left && bottom > top}
    <svg {width} {height} role="img" aria-label="Roofline chart. The table beside it has the same figures.">
      {#if slope && peakGflops}
        {const { x1, y1, x2, y2 } = $derived(slope.ends)}
        <path class="reachable" d="M{x1} {bottom}V{y1}L{x2} {y2}H{right}V{bottom}z" />
      {/if}
      {#each x.ticks as tick (tick)}
        <line class="grid" x1={x.at(tick)} x2={x.at(tick)} y1={top} y2={bottom} />
        <text x={x.at(tick)} y={bottom + 14} text-anchor="middle">{trimZeros(formatValue(tick, ''))}</text>
      {/each}
      {#each y.ticks as tick (tick)}
        <line class="grid" x1={left} x2={right} y1={y.at(tick)} y2={y.at(tick)} />
        <text x={left - 8} y={y.at(tick) + 4} text-anchor="end">{trimZeros(formatFlops(tick))}</text>
      {/each}
      <text x={(left + right) / 2} y={height - 7} text-anchor="middle">Operations for each byte of memory traffic</text>
      {#if slope}
        <line class="roof" {...slope.ends} />
        <text class="ceiling" transform={slope.middle} y="-6" text-anchor="middle">
          {trimZeros(formatValue(peakGbps, 'gbps'))}
        </text>
      {/if}
      {#each flats as { name, gflops } (name)}
        <line
          class="roof"
          x1={peakGbps ? x.at(gflops / peakGbps) : left}
          x2={right}
          y1={y.at(gflops)}
          y2={y.at(gflops)}
        />
        <text class="ceiling" x={right - 4} y={y.at(gflops) - 6} text-anchor="end">
          {flats.length > 1 ? `${name}: ` : ''}{trimZeros(formatFlops(gflops))}
        </text>
      {/each}
      {#each points.toReversed() as point (point.key)}
        <circle
          class={{ selected: point.key === selected }}
          role="presentation"
          cx={x.at(point.flops_per_byte)}
          cy={y.at(point.gflops)}
          r={point.key === selected ? 7 : point.context === null ? 3.5 : 5.5}
          fill={point.color}
          onclick={() => (selected = point.key)}
        >
          <title>{point.name.slice(0, 120)}: {formatFlops(point.gflops)}</title>
        </circle>
      {/each}
    </svg>
  {/if}
</div>

<style>
  .chart {
    position: relative;
    min-width: 0;
    min-height: 0;
  }
  svg {
    position: absolute;
  }
  text {
    fill: var(--muted);
    font-size: var(--text-small);
  }
  .ceiling {
    fill: var(--text);
    font-weight: 600;
  }
  .grid {
    stroke: var(--grid);
  }
  .reachable {
    fill: var(--selection);
  }
  .roof {
    stroke: var(--accent);
    stroke-linecap: round;
    stroke-width: 2;
  }
  circle {
    cursor: pointer;
    stroke: var(--surface);
  }
  .selected {
    stroke: var(--text);
    stroke-width: 2;
  }
</style>
