<script lang="ts">
  import type { Snippet } from 'svelte';

  const { title, note, children }: { title: string; note?: string; children: Snippet } = $props();
</script>

<section aria-label={title}>
  <div class="row head">
    <h3>{title}</h3>
    {#if note}<span class="muted small truncate">{note}</span>{/if}
  </div>
  {@render children()}
</section>

<style>
  section {
    display: flex;
    flex: 1 1 auto;
    flex-direction: column;
    min-width: 0;
    padding: 10px 10px 8px;
    border: 1px solid var(--border);
    border-radius: 8px;
    background: var(--surface);
  }
  .head {
    align-items: baseline;
    gap: 10px;
    padding: 0 6px 6px;
  }
  h3 {
    flex: none;
    font-size: 13px;
  }
</style>
