<script lang="ts">
  import { formatCount } from '../../lib/format';
  import { lengthOf } from '../../lib/range';
  import type { CaptureTab } from '../../lib/state';
  import { CommandButton } from '../../lib/widgets';
  import SelectionTimes from './SelectionTimes.svelte';

  const { tab }: { tab: CaptureTab } = $props();

  const { selection } = $derived(tab);
</script>

<div
  class="header"
  role="group"
  aria-label="Selection"
  data-selection={selection && `${selection.start_ns} ${selection.end_ns}`}
>
  <div class="row">
    <h2>{selection ? 'Selection' : 'Whole capture'}</h2>
    <span class="figure length">{tab.formatLength(selection ? lengthOf(selection) : tab.durationNs)}</span>
    <span class="grow truncate figure length muted small">
      {#if tab.summary.value && !tab.info.row_ns && !tab.isTrace}
        {formatCount(tab.summary.value.intervals, tab.info.has_raw_reports ? 'interval' : 'row')}
      {/if}
    </span>
    {#if selection}
      {#if !tab.info.row_ns}<CommandButton id="copy-selection" small />{/if}
      <CommandButton id="zoom-to-selection" small />
      <CommandButton id="clear-selection" small />
    {/if}
  </div>
  <p class="row muted small figure">
    {#if !selection}
      <span class="truncate">Drag across the tracks to select</span>
    {:else if tab.info.row_ns}
      <span class="truncate">{tab.formatTime(selection.start_ns, 1)} to {tab.formatTime(selection.end_ns, 1)}</span>
    {:else}
      <SelectionTimes {tab} {selection} />
    {/if}
  </p>
</div>

<style>
  .header {
    flex: none;
    padding: 9px 8px 6px 12px;
    background: var(--panel);
  }
  .header > div {
    height: 20px;
    font-size: 13px;
  }
  .length {
    font-weight: 400;
    white-space: nowrap;
  }
  p {
    margin-top: 2px;
    padding-right: 4px;
  }
</style>
