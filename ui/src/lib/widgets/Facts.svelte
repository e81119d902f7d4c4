<script lang="ts">
  /** Pairs of a name and its value. A pair with no value is left out. */
  const { facts }: { facts: readonly (readonly [string, string | null | undefined | false])[] } = $props();
</script>

<dl>
  {#each facts as [name, value], index (index)}
    {#if value}
      <dt>{name}</dt>
      <dd>{value}</dd>
    {/if}
  {/each}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: max-content minmax(0, 1fr);
    gap: 3px 16px;
  }
  dt {
    color: var(--muted);
  }
  dd {
    font-variant-numeric: tabular-nums;
    overflow-wrap: anywhere;
  }
</style>
