<script lang="ts">
  import { untrack, type Snippet } from 'svelte';
  import { formatCount } from '../../lib/format';
  import type { TrackList } from '../../lib/state/tracks.svelte';
  import { Icon } from '../../lib/widgets';
  import type { Surface } from './surface.svelte';

  interface Props {
    name: string;
    count: number;
    tracks: TrackList;
    surface: Surface;
    children: Snippet;
  }

  const { name, count, tracks, surface, children }: Props = $props();
  const paint = untrack(() => surface).strip(() => ({ kind: 'heading' }));
  const open = $derived(!tracks.collapsed.includes(name));
</script>

<button type="button" class="small" aria-expanded={open} onclick={() => tracks.toggleGroup(name)} {@attach paint}>
  <span class="row name">
    <Icon name={open ? 'chevron-down' : 'chevron-right'} size={12} />
    <strong class="truncate">{name}</strong>
    {#if !open}<span class="figure">{formatCount(count, 'track')}</span>{/if}
  </span>
  <span class="gutter"></span>
</button>
{#if open}{@render children()}{/if}

<style>
  button {
    display: flex;
    gap: var(--plot-width);
    width: 100%;
    height: 19px;
    color: var(--muted);
  }
  /* Between these two, the surface shows. */
  .name,
  .gutter {
    height: 100%;
    border-bottom: 1px solid var(--grid);
    background: var(--panel);
  }
  .name {
    flex: 0 0 var(--label-width);
    gap: 4px;
    padding: 0 8px;
  }
  .gutter {
    flex: 1;
  }
  button:hover {
    color: var(--text);
  }
</style>
