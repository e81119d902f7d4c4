<script lang="ts" generics="Value">
  interface Props {
    label: string;
    value: Value;
    options: readonly { value: Value; label: string }[];
  }

  let { label, value = $bindable(), options }: Props = $props();
</script>

<div role="group" aria-label={label}>
  {#each options as option (option.value)}
    <button type="button" aria-pressed={option.value === value} onclick={() => (value = option.value)}>
      {option.label}
    </button>
  {/each}
</div>

<style>
  div {
    display: inline-flex;
    flex: none;
    height: var(--control-height);
    padding: 2px;
    border-radius: var(--radius);
    background: var(--hover);
  }
  button {
    padding: 0 9px;
    border-radius: 4px;
    color: var(--muted);
    font-weight: 500;
    white-space: nowrap;
  }
  button[aria-pressed='true'] {
    background: var(--raised);
    box-shadow: 0 0 0 1px var(--border);
    color: var(--text);
  }
</style>
