<script lang="ts">
  interface Props {
    value: number;
    /** Marks the bits that differ from this. */
    against?: number;
  }

  const { value, against = value }: Props = $props();

  const BYTES = [24, 16, 8, 0].map((low) => Array.from({ length: 8 }, (_, offset) => low + 7 - offset));
  const bitOf = (word: number, bit: number) => (word >>> bit) & 1;
</script>

<span class="bits mono">
  {#each BYTES as byte, index (index)}
    <span>
      {#each byte as bit (bit)}<span class={{ muted: !bitOf(value, bit), differs: bitOf(value ^ against, bit) }}>
          {bitOf(value, bit)}
        </span>{/each}
    </span>
  {/each}
</span>

<style>
  .bits {
    display: inline-flex;
    gap: 4px;
    white-space: nowrap;
  }
  .bits > span > span:not(.muted) {
    font-weight: 700;
  }
  .differs {
    background: var(--warning-soft);
    box-shadow: 0 1px var(--warning);
    color: var(--warning);
  }
</style>
