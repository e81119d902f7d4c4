<script lang="ts">
  import { seriesColor } from '../palette';

  const { color }: { color: number } = $props();
</script>

<span style:background={seriesColor(color)}></span>

<style>
  span {
    display: inline-block;
    flex: none;
    width: 8px;
    height: 8px;
    border-radius: 2px;
  }
</style>
