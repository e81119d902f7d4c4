<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    tone?: 'neutral' | 'accent' | 'warning' | 'danger';
    title?: string;
    children: Snippet;
  }

  const { tone = 'neutral', title, children }: Props = $props();
</script>

<span class={tone} {title}>{@render children()}</span>

<style>
  span {
    display: inline-flex;
    flex: none;
    align-items: center;
    gap: 4px;
    height: 17px;
    padding: 0 6px;
    border-radius: 4px;
    background: var(--grid);
    color: var(--muted);
    font-size: 10px;
    font-weight: 600;
    letter-spacing: 0.02em;
    white-space: nowrap;
  }
  .accent {
    background: var(--accent-soft);
    color: var(--accent);
  }
  .warning {
    background: var(--warning-soft);
    color: var(--warning);
  }
  .danger {
    background: var(--danger-soft);
    color: var(--danger);
  }
</style>
