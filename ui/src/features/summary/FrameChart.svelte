<script lang="ts">
  import { fetchFrameTimes, type FramesOfTrack, type TimeRange } from '../../lib/backend';
  import { formatDuration, trimZeros } from '../../lib/format';
  import { seriesColor } from '../../lib/palette';
  import { query } from '../../lib/query.svelte';
  import { lengthOf } from '../../lib/range';
  import type { CaptureTab } from '../../lib/state';
  import { frameBudgetNs } from '../../lib/state/frame-budget';
  import { showHitch } from '../bottlenecks/moments';

  interface Props {
    tab: CaptureTab;
    frames: FramesOfTrack;
    hitches: (TimeRange & { color: number })[];
  }

  const { tab, frames, hitches }: Props = $props();

  const BUCKETS = 240;
  const MAX_MARKED = 12;
  /** Leaves room above the longest frame for its mark. */
  const HEADROOM = 1.15;

  const times = query(() =>
    fetchFrameTimes({ scope: { capture: tab.info.id }, track: frames.track, buckets: BUCKETS }),
  );
  const topNs = $derived(HEADROOM * Math.max(frames.longest_ns, 1.5 * frameBudgetNs()));
  const fromTop = (ns: number) => 100 * (1 - ns / topNs);
  const fromLeft = (ns: number) => (100 * ns) / tab.info.duration_ns;
  const bars = $derived(
    Array.from(times.value?.max ?? [], (ns, x) => (Number.isNaN(ns) ? '' : `M${x} 100V${fromTop(ns)}h1V100z`)).join(''),
  );
  /** The longest, but none so near a longer one that its mark could not be pointed at. */
  const worst = $derived(
    hitches
      .toSorted((a, b) => lengthOf(b) - lengthOf(a))
      .slice(0, MAX_MARKED)
      .filter((one, at, all) => all.slice(0, at).every((it) => Math.abs(fromLeft(it.start_ns - one.start_ns)) > 6)),
  );
</script>

<div class="chart">
  <svg viewBox="0 0 {BUCKETS} 100" preserveAspectRatio="none" role="img" aria-label="The longest frame over time">
    <path d={bars} />
    <line x2={BUCKETS} y1={fromTop(frameBudgetNs())} y2={fromTop(frameBudgetNs())} />
  </svg>
  <span class="muted small figure budget" title="The frame budget" style:top="{fromTop(frameBudgetNs())}%">
    {trimZeros(formatDuration(Math.round(frameBudgetNs() / 1e5) * 1e5))}
  </span>
  {#each worst as hitch (hitch.start_ns)}
    {const label = $derived(`${formatDuration(lengthOf(hitch))} at ${tab.formatTime(hitch.start_ns, 1e6)}`)}
    <button
      type="button"
      title={label}
      aria-label="Go to the hitch of {label}"
      style:left="{fromLeft(hitch.start_ns + lengthOf(hitch) / 2)}%"
      style:top="{fromTop(lengthOf(hitch))}%"
      onclick={() => showHitch(tab, hitch)}
    >
      <span style:background={seriesColor(hitch.color)}></span>
    </button>
  {/each}
</div>

<style>
  .chart {
    position: relative;
    flex: 1;
    min-height: clamp(72px, 12vh, 140px);
    margin: 8px 56px 6px 6px;
  }
  svg {
    position: absolute;
    width: 100%;
    height: 100%;
  }
  path {
    fill: var(--series-0);
    opacity: 0.55;
  }
  line {
    stroke: var(--muted);
    stroke-dasharray: 4 3;
    vector-effect: non-scaling-stroke;
  }
  .budget {
    position: absolute;
    left: calc(100% + 6px);
    translate: 0 -50%;
  }
  button {
    position: absolute;
    display: grid;
    place-items: center;
    width: 24px;
    height: 24px;
    translate: -50% -50%;
  }
  button span {
    width: 10px;
    height: 10px;
    border: 1px solid var(--surface);
    border-radius: 50%;
  }
  button:hover span {
    scale: 1.4;
  }
</style>
