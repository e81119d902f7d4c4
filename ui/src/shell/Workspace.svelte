<script lang="ts">
  import CounterList from '../features/counters/CounterList.svelte';
  import Introduction from '../features/live/Introduction.svelte';
  import QuietNotice from '../features/live/QuietNotice.svelte';
  import SelectionHeader from '../features/selection/SelectionHeader.svelte';
  import SummaryView from '../features/summary/SummaryView.svelte';
  import Timeline from '../features/timeline/Timeline.svelte';
  import { registry } from '../lib/feature';
  import { clamp } from '../lib/numbers';
  import { layout, type CaptureTab } from '../lib/state';
  import { Button, CommandButton, Splitter } from '../lib/widgets';
  import OutdatedFile from './OutdatedFile.svelte';
  import PanelGroup from './PanelGroup.svelte';

  const { tab }: { tab: CaptureTab } = $props();

  let width = $state(innerWidth);
  let height = $state(innerHeight);

  // Sizes that were chosen in a large window must still leave room for the timeline in a small one.
  const sidebar = $derived({ min: 160, max: width * 0.25 });
  const inspector = $derived({ min: 260, max: width * 0.4 });
  const bottom = $derived({ min: 110, max: height - 180 });
  const pixels = (size: number, { min, max }: { min: number; max: number }) => `${clamp(size, min, max)}px`;
  const maximized = $derived(layout.bottomOpen && layout.bottomMaximized);
</script>

<Introduction {tab} />
<OutdatedFile {tab} />
{#if tab.isQuiet}
  {const panels = $derived(registry.bottomPanels.filter((panel) => panel.whileQuiet && (panel.when?.(tab) ?? true)))}
  <QuietNotice {tab} />
  {#if panels.length > 0}
    <section aria-label="Details" class="side under" style:height="50%">
      <PanelGroup label="Details" {tab} {panels} chosen="" />
    </section>
  {/if}
{:else if tab.view === 'summary'}
  <SummaryView {tab} />
{:else}
  <div class="across" bind:clientWidth={width} bind:clientHeight={height}>
    <div class="fill">
      {#if !maximized}
        <div class="across">
          {#if layout.sidebarOpen && !tab.isTrace}
            <aside aria-label="Counters" class="side" style:width={pixels(layout.sidebarWidth, sidebar)}>
              <CounterList {tab} />
            </aside>
            <Splitter label="Width of the counter list" panel="left" bind:size={layout.sidebarWidth} {...sidebar} />
          {/if}
          <Timeline {tab} />
        </div>
      {/if}
      {#if layout.bottomOpen && !maximized}
        <Splitter label="Height of the bottom panel" panel="below" bind:size={layout.bottomHeight} {...bottom} />
      {/if}
      <section
        aria-label="Details"
        class={['side', { 'under folded': !layout.bottomOpen }]}
        style:height={maximized ? '100%' : layout.bottomOpen ? pixels(layout.bottomHeight, bottom) : undefined}
      >
        <PanelGroup
          label="Details"
          {tab}
          panels={registry.bottomPanels}
          bind:chosen={layout.bottomPanel}
          bind:open={layout.bottomOpen}
        >
          {#snippet actions()}
            {#if layout.bottomOpen}
              <CommandButton id="maximize-bottom" small icon={maximized ? 'arrow-down' : 'arrow-up'} />
              <Button small icon="close" label="Fold the panel away" onclick={() => (layout.bottomOpen = false)} />
            {/if}
          {/snippet}
        </PanelGroup>
      </section>
    </div>
    {#if layout.inspectorOpen}
      <Splitter label="Width of the inspector" panel="right" bind:size={layout.inspectorWidth} {...inspector} />
      <aside aria-label="Inspector" class="side" style:width={pixels(layout.inspectorWidth, inspector)}>
        <SelectionHeader {tab} />
        <PanelGroup label="Inspector" {tab} panels={registry.inspectorPanels} bind:chosen={layout.inspectorPanel} />
      </aside>
    {/if}
  </div>
{/if}

<style>
  .across {
    display: flex;
    flex: 1;
    min-height: 0;
  }
  .side {
    display: flex;
    flex: none;
    flex-direction: column;
    contain: strict;
  }
  .under {
    border-top: 1px solid var(--border);
  }
  .folded {
    height: 30px;
  }
</style>
