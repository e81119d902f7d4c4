<script lang="ts">
  import { tick } from 'svelte';
  import type { CounterInfo } from '../../lib/backend';
  import { drag } from '../../lib/drag';
  import { formatLevel, formatShare } from '../../lib/format';
  import { shortName } from '../../lib/roles';
  import { TRACK_HEIGHT, type Track } from '../../lib/state/tracks.svelte';
  import { Button, openMenu, Swatch } from '../../lib/widgets';
  import type { CounterData } from './counter-data.svelte';
  import { scaleFor } from './plot';
  import Plot from './Plot.svelte';
  import Row from './Row.svelte';
  import type { Surface } from './surface.svelte';
  import { dragRole, dragTrack } from './track-drag.svelte';
  import { trackMenu } from './track-menu';
  import ValueButton from './ValueButton.svelte';
  import type { Viewport } from './viewport.svelte';

  interface Props {
    track: Track;
    viewport: Viewport;
    surface: Surface;
    series: CounterData;
  }

  const { track, viewport, surface, series }: Props = $props();

  const NAME_PX = 17;

  const tab = $derived(viewport.tab);
  const counters = $derived(tab.tracks.countersOf(track));
  const first = $derived(counters[0]);
  const title = $derived(counters.map(({ name }) => name).join(', '));
  const height = $derived(Math.max(track.height, counters.length * NAME_PX + 6));
  const stacked = $derived(track.stacked && counters.length > 1);
  const lines = $derived(
    counters.map((counter) => ({ color: tab.tracks.colorOf(counter), ...series.lineOf(counter.symbol) })),
  );
  const wholeScale = $derived(
    scaleFor(
      counters.flatMap(({ symbol }) => series.wholeOf(symbol) ?? []),
      stacked,
      first?.unit === 'percent',
    ),
  );
  const hasWhole = $derived(counters.every(({ symbol }) => series.wholeOf(symbol)));
  // Watermarks are in the counter's own unit, which for a count is not the rate that is drawn.
  const watermarks = $derived(stacked || first?.is_count ? [] : (first?.watermarks ?? []).filter((level) => level > 0));
  const allCounters = $derived(tab.info.counters);
  /** Several processes may run one program. */
  const hasNamesake = (counter: CounterInfo) =>
    allCounters.some(({ name, symbol }) => name === counter.name && symbol !== counter.symbol);

  /** A table's column names have no spaces, so they wrap after an underscore or before a capital. */
  const wrappable = (name: string) => shortName(name).match(/.+?(?:_+|[a-z](?=[A-Z][a-z])|$)/g) ?? [];

  function resize(event: PointerEvent) {
    const start = height;
    event.stopPropagation();
    drag(event, { move: ({ dy }) => tab.tracks.resize(track, start + dy) });
  }

  async function onkeydown(event: KeyboardEvent) {
    const direction = event.altKey && ({ ArrowUp: -1, ArrowDown: 1 } as const)[event.key];
    if (direction) tab.tracks.step(track, direction);
    else if (event.key === 'Delete') tab.tracks.remove(track);
    else return;
    event.preventDefault();
    await tick();
    (event.target as HTMLElement).focus();
  }
</script>

<Row
  {height}
  role="group"
  aria-label={title}
  data-track={track.counters[0]}
  data-drag={dragRole(track)}
  data-focused={counters.some((counter) => counter === tab.focused) || undefined}
  oncontextmenu={(event) => openMenu(event, trackMenu(tab, track))}
  {onkeydown}
>
  {#snippet label()}
    <div class="names" role="presentation" onpointerdown={(event) => dragTrack(event, tab.tracks, track)}>
      {#each counters as counter (counter.symbol)}
        {const share = $derived(tab.values.get(counter.symbol)?.sampled_share ?? 1)}
        <div class="row">
          <Swatch color={tab.tracks.colorOf(counter)} />
          <button
            type="button"
            class={['name grow', { wraps: counters.length === 1 && height >= 36 }]}
            title="{counter.name}&#10;{counter.description}"
            onclick={() => (tab.focus = counter.symbol)}
          >
            {#each wrappable(counter.name) as piece, index (index)}{piece}<wbr />{/each}
          </button>
          {#if counter.process && hasNamesake(counter)}
            <span class="muted small figure" title="Process id">{counter.process.pid}</span>
          {/if}
          {#if tab.info.sets.length > 1 && share < 0.995}
            <span class="muted small figure" title="Sampled for {formatShare(share)} of the time">
              ({formatShare(share)})
            </span>
          {/if}
          <ValueButton {tab} {counter} />
        </div>
      {/each}
    </div>
    <div
      class="resize"
      role="presentation"
      onpointerdown={resize}
      ondblclick={() => (track.height = TRACK_HEIGHT.usual)}
    ></div>
    <div class="actions">
      <Button
        small
        icon="pin"
        label="Pin {title}"
        aria-pressed={track.pinned}
        onclick={() => (track.pinned = !track.pinned)}
      />
      <Button
        small
        icon="more"
        label="Options for {title}"
        aria-haspopup="menu"
        onclick={(event) => openMenu(event, trackMenu(tab, track))}
      />
    </div>
  {/snippet}
  <div
    data-plot
    role="presentation"
    {@attach () => series.keepLoaded(() => counters.map(({ symbol }) => symbol))}
    onclick={() => (tab.focus = first?.symbol ?? null)}
  >
    {#if first}
      <Plot
        {viewport}
        {surface}
        {height}
        {lines}
        {stacked}
        {watermarks}
        scale={track.scaleToView || !hasWhole ? undefined : wholeScale}
        format={(value) => formatLevel(value, first)}
      />
    {/if}
  </div>
</Row>

<style>
  .names {
    display: flex;
    flex: 1;
    flex-direction: column;
    justify-content: center;
    min-width: 0;
    height: 100%;
    cursor: grab;
    touch-action: pan-y;
  }
  .names .row {
    min-height: 17px;
  }
  .name {
    overflow: hidden;
    cursor: inherit;
    line-height: 15px;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .wraps {
    max-height: 30px;
    overflow-wrap: anywhere;
    white-space: normal;
  }
  .resize {
    position: absolute;
    inset: auto auto -3px 0;
    z-index: 1;
    width: var(--label-width);
    height: 6px;
    cursor: row-resize;
  }
  .actions {
    position: absolute;
    top: 2px;
    left: calc(var(--label-width) + var(--plot-width) - 44px);
    z-index: 3;
    display: flex;
    border-radius: var(--radius);
    background: var(--raised);
    box-shadow: 0 0 0 1px var(--border);
    opacity: 0;
  }
  :global([data-track]:hover) .actions,
  .actions:has(:global(:focus-visible)) {
    opacity: 1;
  }
  :global([data-track][data-focused]) {
    box-shadow: inset 2px 0 var(--accent);
  }
  :global([data-drag='dragged']) {
    opacity: 0.45;
  }
  :global([data-drag]:not([data-drag='dragged']))::after {
    position: absolute;
    inset: 0;
    border: 2px solid var(--accent);
    content: '';
  }
  :global([data-track][data-drag='before'])::after {
    border-width: 2px 0 0;
  }
  :global([data-track][data-drag='after'])::after {
    border-width: 0 0 2px;
  }
</style>
