<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Panel } from '../lib/feature';
  import type { CaptureTab } from '../lib/state';
  import { Tabs } from '../lib/widgets';

  interface Props {
    label: string;
    tab: CaptureTab;
    panels: Panel[];
    chosen: string;
    actions?: Snippet;
  }

  let { label, tab, panels, chosen = $bindable(), actions }: Props = $props();

  const offered = $derived(panels.filter((panel) => panel.when?.(tab) ?? true));
  const shown = $derived(offered.find(({ id }) => id === chosen) ?? offered[0]);
</script>

{#if shown}
  <div class="row tabs">
    <Tabs
      {label}
      value={shown.id}
      tabs={offered.map(({ id, title, count }) => ({ id, title, count: count?.(tab) }))}
      onchange={(id) => (chosen = id)}
    />
    <span class="grow"></span>
    {@render actions?.()}
  </div>
  {#key shown}
    <div class="fill content" role="tabpanel" aria-label={shown.title} tabindex="0"><shown.component {tab} /></div>
  {/key}
{/if}

<style>
  .tabs {
    flex: none;
    gap: 2px;
    padding: 0 6px 0 2px;
    background: var(--panel);
    box-shadow: inset 0 -1px var(--border);
  }
  .content {
    overflow: auto;
    outline-offset: -2px;
  }
</style>
