<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { HTMLAttributes } from 'svelte/elements';

  interface Props extends HTMLAttributes<HTMLDivElement> {
    height: number;
    label: Snippet;
    /** Drawn only while the row is on screen. */
    children: Snippet;
  }

  const { height, label, children, ...rest }: Props = $props();
  let onScreen = $state(false);

  function watch(row: HTMLElement) {
    const root = row.closest('[data-scrolls]');
    const observer = new IntersectionObserver((changes) => (onScreen = !!changes.at(-1)?.isIntersecting), {
      root,
      rootMargin: '100px',
    });
    observer.observe(row);
    return () => observer.disconnect();
  }
</script>

<div class="timeline-row" style:height="{height + 1}px" {@attach watch} {...rest}>
  <div class="label">{@render label()}</div>
  <div class="content">
    {#if onScreen}{@render children()}{/if}
  </div>
</div>

<style>
  .timeline-row {
    position: relative;
    display: flex;
    flex: none;
  }
  .label {
    display: flex;
    flex: 0 0 var(--label-width);
    align-items: center;
    min-width: 0;
    padding: 0 8px 0 10px;
    border-bottom: 1px solid var(--grid);
  }
  .content {
    position: relative;
    flex: 0 0 var(--plot-width);
    contain: strict;
    touch-action: pan-y;
  }
  .content > :global(*) {
    height: 100%;
  }
</style>
