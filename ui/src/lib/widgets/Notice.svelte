<script lang="ts">
  import type { Snippet } from 'svelte';
  import Icon from './Icon.svelte';

  const { tone = 'info', children }: { tone?: 'info' | 'warning' | 'danger'; children: Snippet } = $props();
</script>

<div class={['notice', tone]} role={tone === 'danger' ? 'alert' : undefined}>
  <Icon name={tone === 'info' ? 'info' : 'warning'} />
  <div class="grow">{@render children()}</div>
</div>

<style>
  .notice {
    display: flex;
    gap: 8px;
    padding: 7px 10px;
    border-radius: var(--radius);
    background: var(--hover);
    overflow-wrap: anywhere;
  }
  .notice > :global(svg) {
    margin-top: 2px;
    color: var(--tone, var(--muted));
  }
  .warning {
    --tone: var(--warning);
    background: var(--warning-soft);
  }
  .danger {
    --tone: var(--danger);
    background: var(--danger-soft);
  }
</style>
