<script lang="ts">
  import type { Marker } from '../../lib/backend';
  import { canvasColors } from '../../lib/canvas-colors';
  import { lengthOf } from '../../lib/range';
  import { Canvas, Icon } from '../../lib/widgets';
  import { held } from './held.svelte';
  import { editMarker } from './markers';
  import Readout from './Readout.svelte';
  import Row from './Row.svelte';
  import type { Viewport } from './viewport.svelte';

  const { viewport, markers }: { viewport: Viewport; markers: Marker[] } = $props();

  const HEIGHT = 22;
  const MINOR_TICKS = 5;

  const tab = $derived(viewport.tab);
  const flags = $derived(
    markers
      .map((marker) => ({ marker, x: viewport.xOf(marker.time_ns) }))
      .filter(({ x }) => x >= 0 && x < viewport.width),
  );

  // Text that changes has the whole page laid out and painted, so in a draft the figure waits as the readouts do.
  const length = $derived(tab.formatLength(lengthOf(tab.window)));
  const shownLength = $derived.by(
    held(
      () => length,
      () => viewport.isDraft,
    ),
  );

  function draw(context: CanvasRenderingContext2D) {
    const colors = canvasColors();
    const { ticksNs, tickNs, range, width } = viewport;
    context.font = '10px Inter, sans-serif';
    for (const ns of ticksNs) {
      context.fillStyle = colors.border;
      for (let minor = 0; minor < MINOR_TICKS; minor++) {
        const x = Math.floor(viewport.xOf(ns + (minor * tickNs) / MINOR_TICKS));
        context.fillRect(x, minor === 0 ? 5 : HEIGHT - 3, 1, HEIGHT);
      }
      const [text, left] = [tab.formatTime(ns, tickNs, range.end_ns), viewport.xOf(ns) + 5];
      context.fillStyle = colors.muted;
      if (left >= 0 && left + context.measureText(text).width < width) context.fillText(text, left, 14);
    }
  }
</script>

<Row height={HEIGHT} role="group" aria-label="Time axis">
  {#snippet label()}
    <span
      class={['grow truncate muted small figure', { stale: length !== shownLength }]}
      data-window="{tab.window.start_ns} {tab.window.end_ns}"
    >
      {shownLength} in view
    </span>
    <span class="muted small">{tab.selection ? 'Selection' : 'Overall'}</span>
  {/snippet}
  <div data-plot>
    <Canvas width={viewport.width} height={HEIGHT} {draw} />
    {#each flags as { marker, x }, index (index)}
      <button
        type="button"
        class="row small"
        title={marker.text}
        aria-label="Marker: {marker.text}"
        style:left="{Math.floor(x)}px"
        style:max-width="{Math.max(18, Math.min(180, (flags[index + 1]?.x ?? Infinity) - x - 2))}px"
        onclick={() => editMarker(tab, marker)}
      >
        <Icon name="flag" size={11} /><span class="truncate">{marker.text}</span>
      </button>
    {/each}
    {#if viewport.readoutX !== null && tab.hoverNs !== null}
      <Readout x={viewport.readoutX} width={viewport.width}>
        {tab.formatTime(tab.hoverNs, viewport.nsPerPixel, viewport.range.end_ns)}
      </Readout>
    {/if}
  </div>
</Row>

<style>
  .stale {
    color: var(--faint);
  }
  button {
    position: absolute;
    top: 3px;
    z-index: 3;
    gap: 3px;
    height: 17px;
    padding: 0 5px 0 3px;
    border-left: 1px solid;
    border-radius: 0 4px 4px 0;
    background: var(--warning-soft);
    color: var(--warning);
  }
</style>
