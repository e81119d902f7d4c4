<script lang="ts">
  import type { FramesOfTrack, Hitch } from '../../lib/backend';
  import { formatCount, formatDuration, formatExact, formatInFull, formatShare } from '../../lib/format';
  import { query } from '../../lib/query.svelte';
  import { lengthOf } from '../../lib/range';
  import type { CaptureTab } from '../../lib/state';
  import { frameBudget } from '../../lib/state/frame-budget';
  import { CommandButton, DataTable, EmptyState, Facts, Loaded, Select, type Column } from '../../lib/widgets';
  import PeriodOffer from '../launch/PeriodOffer.svelte';
  import CountsPerFrame from './CountsPerFrame.svelte';
  import { chosenAmong, fetchFrames, goToHitch, rangeOf } from './hitches.svelte';

  const { tab }: { tab: CaptureTab } = $props();

  const BUDGETS = [24, 30, 40, 60, 72, 90, 120, 144, 165, 240].map((fps) => ({
    value: fps,
    label: `${fps} fps, ${(1e3 / fps).toFixed(1)} ms`,
  }));

  const range = $derived(rangeOf(tab));
  const answer = query(() => fetchFrames(tab, range));
  const all = $derived(answer.value ?? []);
  const frames = $derived(chosenAmong(tab, all));

  const rate = (fps: number) => `${fps.toFixed(1)} fps`;
  const factsOf = (frames: FramesOfTrack): [string, string][] => [
    ['Frame rate', rate(frames.mean_fps)],
    ['1 % low', rate(frames.low_1_percent_fps)],
    ['Mean', formatDuration(frames.mean_ns)],
    ['Median', formatDuration(frames.median_ns)],
    ['99th percentile', formatDuration(frames.percentile_99_ns)],
    ['Longest', formatDuration(frames.longest_ns)],
    ['Over budget', `${formatExact(frames.over_budget)} (${formatShare(frames.over_budget / frames.count)})`],
  ];

  function figure(title: string, value: (hitch: Hitch) => number, format: (ns: number) => string): Column<Hitch> {
    const [text, inFull] = [(it: Hitch) => format(value(it)), (it: Hitch) => formatInFull(value(it), 'ns')];
    return { id: title, title, width: 'minmax(72px, 1fr)', numeric: true, value, text, inFull };
  }

  const columns = [
    figure(
      'Hitch at',
      ({ start_ns }) => start_ns,
      (ns) => tab.formatTime(ns, 1e6, tab.durationNs),
    ),
    figure('Length', lengthOf, formatDuration),
    { ...figure('Usual', ({ usual_ns }) => usual_ns, formatDuration), hint: 'The median of the frames around it' },
  ];
</script>

<div class="bar">
  {#if frames && all.length > 1}
    <Select
      label="Whose frames"
      value={frames.track}
      options={all.map(({ track, process }) => ({
        value: track,
        label: process ? `${process.name} ${process.pid}` : 'No process',
      }))}
      onchange={(track) => (tab.focusedZoneTrack = track)}
    />
  {/if}
  <span class="muted budget">Budget</span>
  <Select label="Frame budget" options={BUDGETS} bind:value={frameBudget.fps} />
  <CommandButton id="previous-hitch" />
  <CommandButton id="next-hitch" />
  {#if frames}<span class="figure">
      {frames.hitches.length}
      {frames.hitches.length === 1 ? 'hitch' : 'hitches'}
    </span>{/if}
  <span class="grow truncate muted small extent">
    {frames ? `${formatCount(frames.count, 'frame')} in` : 'In'}
    {range === null ? 'the whole capture' : range === tab.selection ? 'the selection' : 'the earlier selection'}
  </span>
</div>
<Loaded query={answer}>
  {#if frames}
    <div class="parts">
      <div class="statistics" role="group" aria-label="Frame times"><Facts facts={factsOf(frames)} /></div>
      <div class="fill">
        <DataTable
          label="Hitches"
          rows={frames.hitches}
          {columns}
          key={({ start_ns }) => start_ns}
          selected={tab.selection?.start_ns}
          onselect={(hitch) => goToHitch(tab, hitch)}
        >
          {#snippet empty()}
            <EmptyState title="No hitches" reason="No frame here took much longer than those around it." />
          {/snippet}
        </DataTable>
      </div>
      {#if tab.counters.size > 0}<div class="fill"><CountsPerFrame {tab} {frames} /></div>{/if}
    </div>
    <PeriodOffer {tab} framesOnly />
  {:else if range}
    <EmptyState title="No frame starts in the selection" reason="A frame counts where it starts.">
      <CommandButton id="clear-selection">Clear the selection</CommandButton>
    </EmptyState>
  {:else}
    <EmptyState title="No whole frame" reason="A frame lasts from one present to the next." />
  {/if}
</Loaded>

<style>
  .budget {
    padding-left: 4px;
  }
  .extent {
    text-align: right;
  }
  .parts {
    display: flex;
    flex: 1;
    min-height: 0;
  }
  .statistics {
    flex: none;
    width: 208px;
    padding: 8px 12px;
    overflow-y: auto;
  }
  .parts .fill {
    border-left: 1px solid var(--grid);
  }
</style>
