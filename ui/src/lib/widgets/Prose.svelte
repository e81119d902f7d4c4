<script lang="ts">
  /** A message, in which backticks mark what is typed. */
  const { text }: { text: string } = $props();
</script>

{#each text.split(/`([^`]+)`/) as piece, index (index)}
  {#if index % 2}<code>{piece}</code>{:else}{piece}{/if}
{/each}

<style>
  code {
    padding: 0 3px;
    border-radius: 3px;
    background: var(--hover);
    color: var(--text);
  }
</style>
