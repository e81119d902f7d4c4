<script lang="ts">
  import { clamp } from '../numbers';
  import { seriesColor } from '../palette';

  /** A share from 0 to 1 as a bar. The figure belongs beside it. */
  const { share, color }: { share: number | null; color: number } = $props();
</script>

<span class={['meter', { unknown: share === null }]} aria-hidden="true">
  <span style:width="{100 * clamp(share ?? 0, 0, 1)}%" style:background={seriesColor(color)}></span>
</span>

<style>
  span {
    display: block;
    height: 8px;
    border-radius: 4px;
  }
  .meter {
    min-width: 0;
    overflow: hidden;
    background: var(--grid);
  }
  .unknown {
    background: repeating-linear-gradient(135deg, var(--grid) 0 4px, transparent 4px 8px);
  }
</style>
