<script lang="ts">
  import { onMount } from 'svelte';
  import { watchDroppedFiles } from '../lib/backend';
  import { EmptyState, attempt } from '../lib/widgets';
  import { openOffered } from './files';

  let hovering = $state(false);

  onMount(() =>
    watchDroppedFiles({
      hovering: (now) => (hovering = now),
      dropped: (files) => void attempt(() => openOffered(files)),
    }),
  );
</script>

{#if hovering}
  <div>
    <EmptyState icon="file" title="Drop to open" reason="Captures, IGT recordings, profiler tables and sessions" />
  </div>
{/if}

<style>
  div {
    position: fixed;
    z-index: 10;
    inset: 8px;
    display: flex;
    border: 2px dashed var(--accent);
    border-radius: 10px;
    background: var(--accent-soft);
    font-size: var(--text-large);
    opacity: 0.95;
    pointer-events: none;
  }
</style>
