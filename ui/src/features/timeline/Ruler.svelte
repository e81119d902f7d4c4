<script lang="ts">
  import { untrack } from 'svelte';
  import type { Marker } from '../../lib/backend';
  import { lengthOf } from '../../lib/range';
  import { showInspectorPanel } from '../../lib/state';
  import { Icon } from '../../lib/widgets';
  import { held } from './held.svelte';
  import { editMarker } from './markers';
  import Readout from './Readout.svelte';
  import Row from './Row.svelte';
  import type { Surface } from './surface.svelte';
  import type { Viewport } from './viewport.svelte';

  const { viewport, surface, markers }: { viewport: Viewport; surface: Surface; markers: Marker[] } = $props();

  const HEIGHT = 22;

  const tab = $derived(viewport.tab);
  const flags = $derived(
    markers
      .map((marker) => ({ marker, x: viewport.xOf(marker.time_ns) }))
      .filter(({ x }) => x >= 0 && x < viewport.width),
  );

  // Text that changes has the whole page laid out and painted, so in motion the figure waits as the readouts do.
  const length = $derived(tab.formatLength(lengthOf(tab.window)));
  const shownLength = $derived.by(
    held(
      () => length,
      () => viewport.isMoving,
    ),
  );

  const paint = untrack(() => surface).strip(() => ({ kind: 'ruler' }));
</script>

<Row height={HEIGHT} role="group" aria-label="Time axis">
  {#snippet label()}
    <span
      class={['grow truncate muted small figure', { stale: length !== shownLength }]}
      data-window="{tab.window.start_ns} {tab.window.end_ns}"
    >
      {shownLength} in view
    </span>
    {#if tab.selection}
      <button
        type="button"
        class="link small figure"
        title="Show the findings"
        onclick={() => showInspectorPanel('findings')}
      >
        {tab.formatLength(lengthOf(tab.selection))} selected
      </button>
    {:else}
      <span class="muted small">Overall</span>
    {/if}
  {/snippet}
  <div data-plot {@attach paint}>
    {#each flags as { marker, x }, index (index)}
      <button
        type="button"
        class="row small flag"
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
  .flag {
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
