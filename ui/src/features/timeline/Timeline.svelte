<script lang="ts">
  import { tick, untrack } from 'svelte';
  import { registry } from '../../lib/feature';
  import { clamp } from '../../lib/numbers';
  import { layout, type CaptureTab } from '../../lib/state';
  import { Button, CommandButton, EmptyState, Icon, Progress, Splitter } from '../../lib/widgets';
  import ClientRows from './ClientRows.svelte';
  import Cursors from './Cursors.svelte';
  import { gestures, oppositeEdge } from './gestures';
  import Group from './Group.svelte';
  import LaneRow from './LaneRow.svelte';
  import Overview from './Overview.svelte';
  import Ruler from './Ruler.svelte';
  import { SeriesStore } from './series.svelte';
  import TrackRow from './TrackRow.svelte';
  import { Viewport } from './viewport.svelte';

  const props: { tab: CaptureTab } = $props();
  const tab = untrack(() => props.tab);

  /** Kept free for the scroll bar, so that rows in and out of the scrolling list share one axis. */
  const GUTTER_PX = 11;

  let width = $state(800);
  const labelLimits = $derived({ min: 150, max: width * 0.45 });
  const labelWidth = $derived(Math.round(clamp(layout.trackLabelWidth, labelLimits.min, labelLimits.max)));
  const plotWidth = $derived(Math.max(16, width - labelWidth - GUTTER_PX));

  const viewport = new Viewport(tab, () => plotWidth);
  const series = new SeriesStore(tab, viewport);
  const { tracks } = tab;

  const failure = $derived(series.whole.error ?? series.near.error);
  const waiting = $derived(series.whole.loading && tracks.symbols.some((symbol) => !series.whole.value?.has(symbol)));
  const onEdge = $derived(viewport.pointerX !== null && oppositeEdge(viewport, viewport.pointerX) !== undefined);

  const focusedTrack = $derived(tracks.trackOf(tab.focus ?? ''));

  function revealFocused(list: HTMLElement) {
    if (focusedTrack)
      void tick().then(() => list.querySelector('[data-focused]')?.scrollIntoView({ block: 'nearest' }));
  }
</script>

<section
  class={['fill', { 'on-edge': onEdge }]}
  aria-label="Timeline"
  aria-busy={series.whole.loading || series.near.loading}
  data-draft={viewport.isDraft || undefined}
  style:--label-width="{labelWidth}px"
  style:--plot-width="{plotWidth}px"
  bind:clientWidth={width}
  {@attach gestures(viewport, () => labelWidth)}
>
  {#if tab.context !== null}
    <div class="row filter">
      <Icon name="filter" size={12} />
      <span class="truncate">Showing only <strong>{tab.contextLabel(tab.context)}</strong></span>
      <Button small variant="quiet" onclick={() => (tab.context = null)}>Show all contexts</Button>
    </div>
  {/if}
  <div class="fill rows">
    <Overview {viewport} {series} />
    <div class="fill rows">
      <div class="fixed">
        <Ruler {viewport} />
        {#each registry.lanes.filter((lane) => lane.when?.(tab) ?? true) as lane (lane.id)}
          <LaneRow {lane} {viewport} />
        {/each}
      </div>
      {#if tracks.pinned.length > 0}
        <div class="pinned" data-scrolls role="group" aria-label="Pinned tracks">
          {#each tracks.pinned as track (track)}<TrackRow {track} {viewport} {series} />{/each}
        </div>
      {/if}
      <div class="list" data-scrolls role="group" aria-label="Tracks" {@attach revealFocused}>
        {#each tracks.groups as group (group.name)}
          <Group name={group.name} count={group.tracks.length} {tracks}>
            {#each group.tracks as track (track)}<TrackRow {track} {viewport} {series} />{/each}
          </Group>
        {/each}
        <ClientRows {viewport} />
      </div>
      <Cursors {viewport} />
      <div class="message">
        {#if failure}
          <EmptyState icon="warning" title="The tracks cannot be drawn" reason={failure} />
        {:else if tracks.all.length === 0}
          <EmptyState icon="chart" title="No tracks" reason="Tick counters in the list to see them here.">
            <CommandButton id="reset-tracks">Show the usual tracks</CommandButton>
          </EmptyState>
        {/if}
      </div>
    </div>
    <div class="divider">
      <Splitter label="Width of track names" panel="left" bind:size={layout.trackLabelWidth} {...labelLimits} />
    </div>
    {#if waiting}<div class="progress"><Progress label="Reading the capture" --width="100%" /></div>{/if}
  </div>
</section>

<style>
  section {
    contain: strict;
    -webkit-user-select: none;
    user-select: none;
  }
  .on-edge :global([data-plot]) {
    cursor: col-resize;
  }
  .filter {
    flex: none;
    height: 26px;
    padding: 0 10px;
    background: var(--accent-soft);
    color: var(--accent);
  }
  .rows {
    position: relative;
  }
  .fixed,
  .pinned {
    flex: none;
    border-bottom: 1px solid var(--border);
  }
  .fixed > :global(:last-child) {
    margin-bottom: -1px;
  }
  .pinned {
    max-height: 45%;
  }
  .list {
    flex: 1;
  }
  [data-scrolls] {
    overflow: hidden auto;
  }
  .divider {
    position: absolute;
    inset: 0 auto 0 calc(var(--label-width) - 1px);
    display: flex;
  }
  .message {
    position: absolute;
    inset: 70px 0 0 var(--label-width);
    z-index: 2;
    display: flex;
    background: var(--surface);
  }
  .message:not(:has(:global(*))) {
    display: none;
  }
  .progress {
    position: absolute;
    inset: 0 0 auto;
  }
</style>
