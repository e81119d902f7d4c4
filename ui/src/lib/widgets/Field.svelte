<script lang="ts">
  import type { Snippet } from 'svelte';

  const { label, hint, children }: { label: string; hint?: string; children: Snippet } = $props();
</script>

<div class="field">
  <label>
    <span>{label}</span>
    {@render children()}
  </label>
  {#if hint}<p class="muted small">{hint}</p>{/if}
</div>

<style>
  .field,
  label {
    --max-width: none;
    display: flex;
    flex-direction: column;
    gap: 4px;
    min-width: 0;
  }
  span {
    font-weight: 500;
  }
</style>
