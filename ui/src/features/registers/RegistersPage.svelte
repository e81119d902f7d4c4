<script lang="ts">
  import Inspector from './Inspector.svelte';
  import SourceChooser from './SourceChooser.svelte';
  import { inspected } from './state.svelte';
</script>

<Inspector source={inspected.source} bind:other={inspected.other}>
  <SourceChooser bind:source={inspected.source} />
</Inspector>
