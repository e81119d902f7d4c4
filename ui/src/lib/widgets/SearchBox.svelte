<script lang="ts">
  import type { HTMLInputAttributes } from 'svelte/elements';
  import Icon from './Icon.svelte';

  let { label, value = $bindable(), ...rest }: HTMLInputAttributes & { label: string; value: string } = $props();

  function clearOnEscape(event: KeyboardEvent) {
    if (event.key !== 'Escape' || !value) return;
    event.preventDefault();
    event.stopPropagation();
    value = '';
  }
</script>

<span class="search">
  <Icon name="search" size={13} />
  <input
    type="text"
    role="searchbox"
    aria-label={label}
    placeholder={label}
    spellcheck="false"
    autocomplete="off"
    bind:value
    onkeydowncapture={clearOnEscape}
    {...rest}
  />
</span>

<style>
  .search {
    position: relative;
    display: flex;
    flex: 1;
    align-items: center;
    min-width: 90px;
    max-width: var(--max-width, none);
  }
  .search :global(svg) {
    position: absolute;
    left: 8px;
    color: var(--muted);
    pointer-events: none;
  }
  .search input {
    width: 100%;
    padding-left: 26px;
  }
</style>
