<script lang="ts">
  import { tick, untrack } from 'svelte';
  import { clamp } from '../../lib/numbers';
  import { layout, type CaptureTab } from '../../lib/state';
  import { CommandButton, EmptyState, Progress, Splitter } from '../../lib/widgets';
  import { CounterData } from './counter-data.svelte';
  import CounterRow from './CounterRow.svelte';
  import { Fetcher, isAnyLoading } from './fetcher.svelte';
  import FilterBar from './FilterBar.svelte';
  import FrameTimeRow from './FrameTimeRow.svelte';
  import { gestures, oppositeEdge } from './gestures';
  import Group from './Group.svelte';
  import { frameTimeLoader, zoneLoader } from './loaders';
  import { markersAmong } from './markers';
  import Overview from './Overview.svelte';
  import Ruler from './Ruler.svelte';
  import { stretchesOf, zonesOf } from './stretches';
  import { Surface } from './surface.svelte';
  import { Viewport } from './viewport.svelte';
  import ZoneRow from './ZoneRow.svelte';

  const props: { tab: CaptureTab } = $props();
  const tab = untrack(() => props.tab);

  /** Kept free for the scroll bar, so that rows in and out of the scrolling list share one axis. */
  const GUTTER_PX = 11;

  let width = $state(800);
  const labelLimits = $derived({ min: 150, max: width * 0.45 });
  const labelWidth = $derived(Math.round(clamp(layout.trackLabelWidth, labelLimits.min, labelLimits.max)));
  const plotWidth = $derived(Math.max(16, width - labelWidth - GUTTER_PX));

  const { tracks } = tab;
  const viewport = new Viewport(tab, () => plotWidth);

  const frameTracks = $derived(tab.info.zone_tracks.filter(({ role }) => role === 'frames'));
  const mainFrames = $derived(frameTracks[0]?.id);
  const frameTimes = new Fetcher(viewport, () => frameTimeLoader(tab), {
    ahead: () => (mainFrames ? [mainFrames] : []),
  });

  const overviewSymbol = $derived((tracks.pinned[0] ?? tracks.groups[0]?.tracks[0])?.counters[0]);
  // There may be hundreds of clients, so they wait until they are scrolled to.
  const ahead = $derived(
    tracks.symbols.filter((symbol) => symbol === overviewSymbol || !tab.counters.get(symbol)?.process),
  );
  const series = new CounterData(
    viewport,
    () => ahead,
    () => frameTimes.wholeOf(mainFrames ?? ''),
  );

  /** The zone tracks that have no row, and are drawn across all the others. */
  const overlays = new Fetcher(viewport, () => zoneLoader(tab));
  $effect(() => overlays.keepLoaded(() => (['gaps', 'markers'] as const).filter((role) => tab.hasZoneTrack(role))));
  const gaps = $derived(zonesOf(stretchesOf(overlays.layersOf('gaps'))));
  const gapsNs = $derived(new Float64Array(gaps.flatMap(({ start_ns, end_ns }) => [start_ns, end_ns])));
  const markers = $derived(markersAmong(zonesOf(stretchesOf(overlays.layersOf('markers'))), tab.markers));
  const lanes = $derived(tab.info.zone_tracks.filter(({ role }) => role === 'bottlenecks' || role === 'contexts'));
  const markersNs = $derived(markers.map(({ time_ns }) => time_ns));

  const surface = new Surface(
    viewport,
    () => {
      const { range: view, ticks, tickNs } = viewport;
      return { view, ticks, tickNs, gapsNs, markersNs, selection: tab.selection };
    },
    () => tab.info.live && isAnyLoading(),
  );

  const failure = $derived(surface.error ?? series.error ?? overlays.error);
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
  aria-busy={series.loading}
  data-moving={viewport.isMoving || undefined}
  style:--label-width="{labelWidth}px"
  style:--plot-width="{plotWidth}px"
  bind:clientWidth={width}
  {@attach gestures(viewport, () => labelWidth)}
>
  <FilterBar {tab} />
  <div class="fill rows">
    <canvas aria-hidden="true" {@attach surface.canvas}></canvas>
    <Overview {viewport} {surface} line={series.overviewOf(overviewSymbol ?? '')} />
    <div class="fill rows">
      <div class="fixed">
        <Ruler {viewport} {surface} {markers} />
        {#each lanes as track (track.id)}<ZoneRow {track} {viewport} {surface} />{/each}
      </div>
      {#if tab.namedZoneTracks.length > 0}
        <div class={['zones', { alone: tab.counters.size === 0 }]} data-scrolls role="group" aria-label="Zone tracks">
          <Group name="Zones" count={tab.namedZoneTracks.length} {tracks} {surface}>
            {#each tab.namedZoneTracks as track (track.id)}<ZoneRow {track} {viewport} {surface} />{/each}
          </Group>
        </div>
      {/if}
      {#if tracks.pinned.length > 0}
        <div class="pinned" data-scrolls role="group" aria-label="Pinned tracks">
          {#each tracks.pinned as track (track)}<CounterRow {track} {viewport} {surface} {series} />{/each}
        </div>
      {/if}
      <div class="list" data-scrolls role="group" aria-label="Tracks" {@attach revealFocused}>
        {#if frameTracks.length > 0}
          <Group name="Frames" count={frameTracks.length} {tracks} {surface}>
            {#each frameTracks as track (track.id)}<FrameTimeRow
                {track}
                {viewport}
                {surface}
                fetcher={frameTimes}
              />{/each}
          </Group>
        {/if}
        {#if tracks.all.length === 0 && tab.counters.size > 0}
          <div class="empty">
            <EmptyState icon="chart" title="No tracks" reason="Tick counters in the list to see them here.">
              <CommandButton id="reset-tracks">Show the usual tracks</CommandButton>
            </EmptyState>
          </div>
        {/if}
        {#each tracks.groups as group (group.name)}
          <Group name={group.name} count={group.tracks.length} {tracks} {surface}>
            {#each group.tracks as track (track)}<CounterRow {track} {viewport} {surface} {series} />{/each}
          </Group>
        {/each}
      </div>
      {#if viewport.pointerX !== null}
        <div class="pointer" style:transform="translateX({Math.floor(viewport.pointerX)}px)"></div>
      {/if}
      {#if failure}
        <div class="message"><EmptyState icon="warning" title="The tracks cannot be drawn" reason={failure} /></div>
      {/if}
    </div>
    <div class="divider">
      <Splitter label="Width of track names" panel="left" bind:size={layout.trackLabelWidth} {...labelLimits} />
    </div>
    {#if series.waiting}<div class="progress"><Progress label="Reading the capture" --width="100%" /></div>{/if}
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
  .rows {
    position: relative;
  }
  canvas {
    position: absolute;
    top: 0;
    left: var(--label-width);
    z-index: -1;
    width: var(--plot-width);
    height: 100%;
  }
  .pointer {
    position: absolute;
    inset: 0 auto 0 var(--label-width);
    z-index: 1;
    border-left: 1px solid var(--muted);
    pointer-events: none;
    will-change: transform;
  }
  .fixed,
  .zones,
  .pinned {
    flex: none;
    border-bottom: 1px solid var(--border);
  }
  .fixed > :global(:last-child) {
    margin-bottom: -1px;
  }
  .zones:not(.alone) {
    max-height: 35%;
  }
  .alone {
    flex: 0 1 auto;
  }
  .pinned {
    max-height: 35%;
  }
  .empty {
    position: relative;
    z-index: 2;
    display: flex;
    min-height: 100%;
    margin-left: var(--label-width);
    background: var(--surface);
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
  .progress {
    position: absolute;
    inset: 0 0 auto;
  }
</style>
