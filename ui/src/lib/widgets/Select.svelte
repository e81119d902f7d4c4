<script lang="ts" generics="Value">
  import Icon from './Icon.svelte';

  interface Props {
    label: string;
    value: Value;
    options: readonly { value: Value; label: string; disabled?: boolean }[];
    disabled?: boolean;
    onchange?: (value: Value) => void;
  }

  let { label, value = $bindable(), options, disabled = false, onchange }: Props = $props();

  function choose(chosen: Value) {
    value = chosen;
    onchange?.(chosen);
  }
</script>

<span class="select">
  <select aria-label={label} title={label} {disabled} bind:value={() => value, choose}>
    {#each options as option (option.value)}
      <option value={option.value} disabled={option.disabled}>{option.label}</option>
    {/each}
  </select>
  <Icon name="chevron-down" />
</span>

<style>
  .select {
    position: relative;
    display: inline-flex;
    align-items: center;
    min-width: 0;
    max-width: var(--max-width, 260px);
  }
  select {
    width: 100%;
    height: var(--control-height);
    padding: 0 24px 0 8px;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    appearance: none;
    background: var(--raised);
    text-overflow: ellipsis;
  }
  select:disabled {
    opacity: 0.55;
  }
  .select :global(svg) {
    position: absolute;
    right: 6px;
    color: var(--muted);
    pointer-events: none;
  }
</style>
