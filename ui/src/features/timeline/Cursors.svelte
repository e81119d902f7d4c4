<script lang="ts">
  import type { Marker } from '../../lib/backend';
  import { clamp } from '../../lib/numbers';
  import type { Viewport } from './viewport.svelte';

  /** What runs down across all tracks: the selection, markers and the pointer's line. */
  const { viewport, markers }: { viewport: Viewport; markers: Marker[] } = $props();

  const tab = $derived(viewport.tab);
  // Zoomed far in, a true position would be more pixels than a browser can lay out.
  const xOf = (ns: number) => Math.floor(clamp(viewport.xOf(ns), -2, viewport.width + 2));
</script>

<div class="cursors">
  {#if tab.selection}
    {const left = $derived(xOf(tab.selection.start_ns))}
    <div class="selection" style:left="{left}px" style:width="{xOf(tab.selection.end_ns) - left + 1}px"></div>
  {/if}
  {#each markers as marker, index (index)}<div class="marker" style:left="{xOf(marker.time_ns)}px"></div>{/each}
  {#if viewport.pointerX !== null}<div
      class="pointer"
      style:transform="translateX({Math.floor(viewport.pointerX)}px)"
    ></div>{/if}
</div>

<style>
  .cursors {
    position: absolute;
    inset: 0 auto 0 var(--label-width);
    z-index: 1;
    width: var(--plot-width);
    contain: strict;
    pointer-events: none;
  }
  .cursors div {
    position: absolute;
    inset-block: 0;
  }
  .selection {
    border-inline: 1px solid var(--accent);
    background: var(--selection);
  }
  .marker {
    border-left: 1px dashed var(--warning);
    opacity: 0.7;
  }
  .pointer {
    left: 0;
    will-change: transform;
    border-left: 1px solid var(--muted);
  }
</style>
