<script lang="ts">
  import type { Snippet } from 'svelte';

  /** A label beside the pointer's line, on the side that has more room. */
  const { x, width, children }: { x: number; width: number; children: Snippet } = $props();
  const flipped = $derived(x > width * 0.6);
</script>

<div
  class="row figure small"
  data-readout
  style:transform="translate(calc({Math.round(x)}px + {flipped ? '-100% - 7px' : '8px'}), -50%)"
>
  {@render children()}
</div>

<style>
  div {
    position: absolute;
    top: 50%;
    left: 0;
    z-index: 2;
    gap: 5px;
    height: 18px;
    padding: 0 6px;
    border: 1px solid var(--border);
    border-radius: 4px;
    background: var(--raised);
    pointer-events: none;
  }
</style>
