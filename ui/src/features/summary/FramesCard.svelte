<script lang="ts">
  import type { FramesOfTrack, HitchCause, JudgedHitch } from '../../lib/backend';
  import { bottleneckColor } from '../../lib/bottleneck-colors';
  import { formatCount, formatDuration, formatInFull, formatShare } from '../../lib/format';
  import { NEUTRAL_COLOR } from '../../lib/palette';
  import { showBottomPanel, type CaptureTab } from '../../lib/state';
  import { Swatch } from '../../lib/widgets';
  import { showHitch } from '../bottlenecks/moments';
  import Card from './Card.svelte';
  import Figures from './Figures.svelte';
  import FrameChart from './FrameChart.svelte';

  interface Props {
    tab: CaptureTab;
    frames: FramesOfTrack;
    hitches: JudgedHitch[];
    causes: HitchCause[];
  }

  const { tab, frames, hitches, causes }: Props = $props();

  const open = () => showBottomPanel('frames');
  const rate = (fps: number) => ({ text: `${fps.toFixed(1)} fps`, inFull: formatInFull(fps, 'fps'), open });
  const length = (ns: number) => ({ text: formatDuration(ns), inFull: formatInFull(ns, 'ns'), open });
  const figures = $derived([
    { label: 'Frame rate', ...rate(frames.mean_fps) },
    { label: '1 % low', ...rate(frames.low_1_percent_fps) },
    { label: 'Median', ...length(frames.median_ns) },
    { label: '99th percentile', ...length(frames.percentile_99_ns) },
    { label: 'Longest', ...length(frames.longest_ns) },
  ]);
  const colorOf = (bottleneck: string | null) => (bottleneck ? bottleneckColor(bottleneck) : NEUTRAL_COLOR);
  const detailsOf = ({ work, units }: HitchCause) => [
    ...work.map(({ name, extra_ns }) => `${name} +${formatDuration(extra_ns)}`),
    ...units.map(
      ({ name, share, usual_share }) => `${name} ${formatShare(share)}, usually ${formatShare(usual_share)}`,
    ),
  ];
</script>

<Card title="Frames" note="{formatCount(frames.count, 'frame')}{frames.process ? ` of ${frames.process.name}` : ''}">
  <Figures {figures} />
  <FrameChart {tab} {frames} hitches={hitches.map((hitch) => ({ ...hitch, color: colorOf(hitch.bottleneck) }))} />
  <ul aria-label="Hitches by cause">
    {#each causes as cause (cause.name)}
      <li>
        <button type="button" title="Go to the worst" onclick={() => showHitch(tab, cause.worst)}>
          <Swatch color={colorOf(cause.bottleneck)} />
          <span>{cause.text}</span>
          <span class="muted small truncate details">{detailsOf(cause).join(' · ')}</span>
        </button>
      </li>
    {:else}
      <li class="muted none">No frame took much longer than those around it.</li>
    {/each}
  </ul>
</Card>

<style>
  button {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: center;
    gap: 0 8px;
    width: 100%;
    border-radius: var(--radius);
  }
  button,
  .none {
    padding: 3px 6px;
  }
  button:hover {
    background: var(--hover);
  }
  .details {
    grid-column: 2;
  }
</style>
