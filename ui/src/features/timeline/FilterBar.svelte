<script lang="ts">
  import { isFiltering } from '../../lib/filter';
  import type { CaptureTab } from '../../lib/state';
  import { Button, Icon } from '../../lib/widgets';

  const { tab }: { tab: CaptureTab } = $props();

  const drawsSampled = $derived(tab.tracks.symbols.some((symbol) => tab.counters.get(symbol)?.origin === 'sampled'));
</script>

{#if isFiltering(tab.filter)}
  <div class="row" role="status" aria-label="Filter">
    <Icon name="filter" size={12} />
    <span class="truncate" title={tab.filter.within}>Showing only <strong>{tab.filterLabel(tab.filter)}</strong></span>
    <Button small variant="quiet" onclick={() => (tab.filter = {})}>Show everything</Button>
    {#if drawsSampled}<span class="grow truncate small note">Clients and sensors are drawn unfiltered</span>{/if}
  </div>
{/if}

<style>
  div {
    flex: none;
    height: 26px;
    padding: 0 10px;
    background: var(--accent-soft);
    color: var(--accent);
  }
  .note {
    text-align: right;
  }
</style>
