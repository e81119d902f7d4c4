<script lang="ts" module>
  export interface Figure {
    label: string;
    text: string;
    inFull: string;
    isAlarming?: boolean;
    open: () => void;
  }
</script>

<script lang="ts">
  const { figures }: { figures: Figure[] } = $props();
</script>

<ul>
  {#each figures as { label, text, inFull, isAlarming, open } (label)}
    <li>
      <button type="button" title={inFull} onclick={open}>
        <strong class={['figure', { alarming: isAlarming }]}>{text}</strong>
        <span class="muted small figure">{label}</span>
      </button>
    </li>
  {/each}
</ul>

<style>
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 0 14px;
  }
  button {
    display: grid;
    padding: 2px 6px;
    border-radius: var(--radius);
  }
  button:hover {
    background: var(--hover);
  }
  strong {
    font-size: 17px;
    line-height: 1.3;
  }
  .alarming {
    color: var(--warning);
  }
</style>
