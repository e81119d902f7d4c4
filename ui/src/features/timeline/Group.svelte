<script lang="ts">
  import type { Snippet } from 'svelte';
  import { formatCount } from '../../lib/format';
  import type { TrackList } from '../../lib/state/tracks.svelte';
  import { Icon } from '../../lib/widgets';

  const { name, count, tracks, children }: { name: string; count: number; tracks: TrackList; children: Snippet } =
    $props();
  const open = $derived(!tracks.collapsed.includes(name));
</script>

<button type="button" class="row small" aria-expanded={open} onclick={() => tracks.toggleGroup(name)}>
  <Icon name={open ? 'chevron-down' : 'chevron-right'} size={12} />
  <strong class="truncate">{name}</strong>
  {#if !open}{formatCount(count, 'track')}{/if}
</button>
{#if open}{@render children()}{/if}

<style>
  button {
    gap: 4px;
    width: 100%;
    height: 19px;
    padding: 0 8px;
    border-bottom: 1px solid var(--grid);
    background: var(--panel);
    color: var(--muted);
  }
  button:hover {
    color: var(--text);
  }
</style>
