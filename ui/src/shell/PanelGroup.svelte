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
    /** While false, only the tabs show, and a click on one opens it. */
    open?: boolean;
    actions?: Snippet;
  }

  let { label, tab, panels, chosen = $bindable(), open = $bindable(true), actions }: Props = $props();

  const offered = $derived(panels.filter((panel) => panel.when?.(tab) ?? true));
  const shown = $derived(offered.find(({ id }) => id === chosen) ?? offered[0]);
</script>

{#if shown}
  <div class="row tabs">
    <Tabs
      {label}
      value={open ? shown.id : null}
      tabs={offered.map(({ id, title, count }) => ({ id, title, count: count?.(tab) }))}
      onchange={(id) => ([chosen, open] = [id, true])}
    />
    <span class="grow"></span>
    {@render actions?.()}
  </div>
  {#if open}{#key shown}
      <div class="fill content" role="tabpanel" aria-label={shown.title} tabindex="0"><shown.component {tab} /></div>
    {/key}{/if}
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
