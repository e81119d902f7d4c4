<script lang="ts">
  import type { RegisterSource } from '../../lib/backend';
  import type { CaptureTab } from '../../lib/state';
  import { Select } from '../../lib/widgets';
  import Inspector from './Inspector.svelte';
  import { sought } from './state.svelte';

  const { tab }: { tab: CaptureTab } = $props();

  let chosen = $state<string>();
  let other = $state<RegisterSource | null>(null);
  let inspector = $state<{ showCounter: (symbol: string) => void }>();

  const platform = $derived(tab.info.platform);
  const set = $derived(chosen ?? tab.info.sets[0] ?? '');
  const source = $derived({ capture: tab.id, platform, set });

  $effect(() => {
    if (!sought.counter || !inspector) return;
    chosen = sought.counter.set ?? chosen;
    inspector.showCounter(sought.counter.symbol);
    sought.counter = null;
  });
</script>

<Inspector bind:this={inspector} {source} bind:other>
  {#if tab.info.sets.length > 1}
    <Select
      label="Set"
      value={set}
      options={tab.info.sets.map((symbol) => ({ value: symbol, label: symbol }))}
      onchange={(symbol) => (chosen = symbol)}
    />
  {:else}
    <strong class="truncate">{set}</strong>
  {/if}
</Inspector>

<style>
  strong {
    padding: 0 4px;
  }
</style>
