<script lang="ts">
  import Badge from './Badge.svelte';
</script>

<Badge tone="warning" title="These values come from the simulator, not from a GPU">SIMULATED</Badge>
