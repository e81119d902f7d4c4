<script lang="ts">
  import type { TimeShare } from '../../lib/backend';
  import { formatShare } from '../../lib/format';
  import { seriesColor } from '../../lib/palette';
  import { Swatch } from '../../lib/widgets';
  import { bottleneckColor } from '../../lib/bottleneck-colors';

  const { shares }: { shares: TimeShare[] } = $props();
</script>

<div title="What leads, as a share of the time. The lane has the same colours.">
  <div class="strip" aria-hidden="true">
    {#each shares as { bottleneck, share } (bottleneck)}
      <span style:width="{100 * share}%" style:background={seriesColor(bottleneckColor(bottleneck))}></span>
    {/each}
  </div>
  <ul class="small" aria-label="Leading, by time">
    {#each shares as { bottleneck, name, share } (bottleneck)}
      <li class="row">
        <Swatch color={bottleneckColor(bottleneck)} />
        <span class="grow truncate" title={name}>{name}</span>
        <span class="figure muted">{formatShare(share)}</span>
      </li>
    {/each}
  </ul>
</div>

<style>
  .strip {
    display: flex;
    gap: 1px;
    height: 8px;
    overflow: hidden;
    border-radius: 4px;
    background: var(--grid);
  }
  ul {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, auto));
    gap: 0 12px;
    margin-top: 6px;
  }
  li {
    gap: 4px;
  }
</style>
