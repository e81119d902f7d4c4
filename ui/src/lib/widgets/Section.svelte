<script lang="ts">
  import type { Snippet } from 'svelte';

  const { title, actions, children }: { title: string; actions?: Snippet; children: Snippet } = $props();
</script>

<section class="stack" aria-label={title}>
  <div class="row">
    <h2 class="grow truncate">{title}</h2>
    {@render actions?.()}
  </div>
  {@render children()}
</section>

<style>
  section {
    flex: none;
    padding: 10px 12px 12px;
    border-bottom: 1px solid var(--grid);
  }
  section:last-child {
    border-bottom: 0;
  }
  .row {
    min-height: 20px;
  }
  h2 {
    color: var(--muted);
    font-size: var(--text-small);
  }
</style>
