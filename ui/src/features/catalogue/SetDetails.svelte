<script lang="ts">
  import { call, type CatalogueCounter } from '../../lib/backend';
  import { formatCount, unitName } from '../../lib/format';
  import { query } from '../../lib/query.svelte';
  import { Badge, Button, DataTable, Loaded, Notice, type Column } from '../../lib/widgets';
  import Corrected from '../explain/Corrected.svelte';
  import { inspectRegisters } from '../registers/state.svelte';
  import type { Picker } from './picker.svelte';
  import Tick from './Tick.svelte';

  const { picker, onclose }: { picker: Picker; onclose: () => void } = $props();

  const MAX_HOLDERS_SHOWN = 12;

  let table = $state<DataTable<CatalogueCounter>>();

  const details = query(() => {
    const { platform, set, device } = picker;
    return set === null ? null : call('set_details', { platform, set, device: device?.id });
  });
  const counter = $derived(details.value?.counters.find(({ symbol }) => symbol === picker.counter));
  const holders = query(() => {
    const { platform, counter } = picker;
    return counter === null ? null : call('sets_with_counter', { platform, counter });
  });

  const columns: Column<CatalogueCounter>[] = [
    { id: 'name', title: 'Counter', width: 'minmax(0, 5fr)', value: ({ name }) => name, cell: nameCell },
    { id: 'symbol', title: 'Symbol', width: 'minmax(0, 4fr)', mono: true, value: ({ symbol }) => symbol },
    { id: 'unit', title: 'Unit', width: '84px', value: ({ unit }) => unitName(unit) },
  ];

  $effect(() => {
    if (counter) table?.reveal(table.orderedRows().indexOf(counter));
  });

  function showRegisters(set: string) {
    inspectRegisters({ platform: picker.platform, set });
    onclose();
  }
</script>

{#snippet nameCell({ symbol, name, correction, unavailable }: CatalogueCounter)}
  {#if picker.device}
    <Tick
      label="Record {name}"
      checked={picker.wanted.includes(symbol)}
      disabled={!!unavailable && !picker.wanted.includes(symbol)}
      ontoggle={() => picker.toggleCounter(symbol)}
    />
  {/if}
  <span class={['truncate', unavailable && 'muted']} title={name}>{name}</span>
  {#if unavailable}<Badge title={unavailable}>Not on this chip</Badge>{/if}
  {#if correction}<Badge title={correction.reason}>Corrected</Badge>{/if}
{/snippet}

<Loaded query={details}>
  {#snippet children(set)}
    <div class="row heading">
      <div class="grow">
        <h3 class="truncate">{set.name || set.symbol}</h3>
        {#if set.description}<p>{set.description}</p>{/if}
        <p class="muted small truncate">
          {[formatCount(set.counters.length, 'counter'), set.report_format, set.guid].filter(Boolean).join(' · ')}
        </p>
      </div>
      {#if set.guid}<Button icon="chip" onclick={() => showRegisters(set.symbol)}>Registers</Button>{/if}
    </div>
    {#if set.problem}<div class="problem"><Notice tone="warning">{set.problem}</Notice></div>{/if}
    <DataTable
      bind:this={table}
      label="Counters of {set.symbol}"
      rows={set.counters}
      {columns}
      key={({ symbol }) => symbol}
      bind:selected={() => picker.counter, (symbol) => (picker.counter = String(symbol))}
    />
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <section class={['stack', counter && 'full']} aria-label="Counter" tabindex="0">
      {#if counter}
        <h3>{counter.name} <span class="muted group">{counter.group}</span></h3>
        <p>{counter.description}</p>
        {#if counter.unavailable}<Notice tone="warning">{counter.unavailable}</Notice>{/if}
        {#if counter.correction}<Corrected correction={counter.correction} />{/if}
        <dl>
          <dt>Equation</dt>
          <dd><code>{counter.equation}</code></dd>
          {#if counter.condition}
            <dt>Only if</dt>
            <dd><code>{counter.condition}</code></dd>
          {/if}
          <dt>Found in</dt>
          <dd class="holders">
            {#each holders.value?.slice(0, MAX_HOLDERS_SHOWN) ?? [] as holder (holder)}
              <button type="button" class={{ link: holder !== set.symbol }} onclick={() => (picker.set = holder)}>
                {holder}
              </button>
            {/each}
            {#if holders.value && holders.value.length > MAX_HOLDERS_SHOWN}
              <span class="muted">and {holders.value.length - MAX_HOLDERS_SHOWN} more</span>
            {/if}
          </dd>
        </dl>
      {:else}
        <p class="muted hint">
          Choose a counter to see what it counts.{#if picker.device}<br />Tick several, from any sets, to find the
            fewest sets that hold them all.{/if}
        </p>
      {/if}
    </section>
  {/snippet}
</Loaded>

<style>
  .heading {
    flex: none;
    padding: 8px 12px;
    border-bottom: 1px solid var(--grid);
  }
  .problem {
    padding: 8px 12px;
  }
  section {
    flex: none;
    gap: 6px;
    padding: 10px 12px;
    overflow: auto;
    border-top: 1px solid var(--grid);
  }
  .full {
    height: 164px;
  }
  .group {
    margin-left: 6px;
    font-weight: 400;
  }
  .hint {
    margin: auto;
    text-align: center;
  }
  dl {
    display: grid;
    grid-template-columns: max-content minmax(0, 1fr);
    align-items: baseline;
    gap: 3px 16px;
    overflow-wrap: anywhere;
  }
  dt {
    color: var(--muted);
  }
  .holders {
    display: flex;
    flex-wrap: wrap;
    gap: 2px 12px;
  }
</style>
