<script lang="ts">
  import { asSentence, type Lack } from '../problem';
  import Prose from './Prose.svelte';
  import Remedy from './Remedy.svelte';

  /** What went wrong, and under it each cure. */
  const { lack }: { lack: Lack } = $props();
</script>

<div class="stack">
  <p><Prose text={asSentence(lack.cause)} /></p>
  {#each lack.cure as cure, index (index)}<Remedy {cure} />{/each}
</div>

<style>
  div {
    gap: 6px;
    overflow-wrap: anywhere;
  }
  p {
    white-space: pre-line;
  }
</style>
