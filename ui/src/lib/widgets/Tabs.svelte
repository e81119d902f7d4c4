<script lang="ts">
  interface Props {
    label: string;
    /** Null while none is chosen. */
    value: string | null;
    tabs: readonly { id: string; title: string; count?: number }[];
    onchange: (id: string) => void;
  }

  const { label, value, tabs, onchange }: Props = $props();
  const buttons: HTMLButtonElement[] = $state([]);

  function step(event: KeyboardEvent, index: number) {
    const offset = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!offset) return;
    event.preventDefault();
    const next = buttons[(index + offset + tabs.length) % tabs.length];
    next?.focus();
    next?.click();
  }
</script>

<div role="tablist" aria-label={label}>
  {#each tabs as tab, index (tab.id)}
    <button
      type="button"
      role="tab"
      aria-selected={tab.id === value}
      tabindex={tab.id === (value ?? tabs[0]?.id) ? 0 : -1}
      bind:this={buttons[index]}
      onclick={() => onchange(tab.id)}
      onkeydown={(event) => step(event, index)}
    >
      {tab.title}
      {#if tab.count}<span class="count figure">{tab.count}</span>{/if}
    </button>
  {/each}
</div>

<style>
  div {
    display: flex;
    min-width: 0;
    height: 30px;
    overflow-x: auto;
    scrollbar-width: none;
  }
  button {
    padding: 0 10px;
    color: var(--muted);
    font-weight: 500;
    white-space: nowrap;
    outline-offset: -3px;
  }
  button:hover {
    color: var(--text);
  }
  button[aria-selected='true'] {
    box-shadow: inset 0 -2px var(--accent);
    color: var(--text);
  }
  .count {
    padding: 0 5px;
    border-radius: 8px;
    background: var(--pressed);
    color: var(--text);
    font-size: 10px;
  }
</style>
