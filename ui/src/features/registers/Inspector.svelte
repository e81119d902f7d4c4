<script lang="ts">
  import type { Snippet } from 'svelte';
  import { call, saveFile, type RegisterSource } from '../../lib/backend';
  import { formatCount } from '../../lib/format';
  import { query } from '../../lib/query.svelte';
  import { attempt, Button, Loaded, openMenu, SearchBox, Segmented, toast } from '../../lib/widgets';
  import CounterDetails from './CounterDetails.svelte';
  import Counters from './Counters.svelte';
  import { counterMatches, loadListing, matches, MEANINGS, tally, titlesOf, type Side } from './lines';
  import SourceChooser from './SourceChooser.svelte';
  import WriteDetails from './WriteDetails.svelte';
  import Writes from './Writes.svelte';

  interface Props {
    source: RegisterSource;
    /** What it is compared with. */
    other: RegisterSource | null;
    /** The controls that choose `source`. */
    children: Snippet;
  }

  let { source, other = $bindable(), children }: Props = $props();

  let search = $state('');
  let onlyDifferences = $state(false);
  let wantsCounters = $state(false);
  let selectedWrite = $state<number | null>(null);
  let selectedCounter = $state<string | null>(null);
  let table = $state<{ copy: () => unknown }>();

  const listing = query(() => loadListing($state.snapshot(source), $state.snapshot(other)));
  const isWired = $derived(!!(listing.value?.left.is_wired || listing.value?.right?.is_wired));
  const hasCounters = $derived(isWired || !!other);
  const byCounter = $derived(wantsCounters && hasCounters);

  const isListed = ({ change }: { change: string }) => !(other && onlyDifferences && change === 'same');
  const allWrites = $derived(listing.value?.lines ?? []);
  const allCounters = $derived(listing.value?.counters ?? []);
  const writes = $derived(allWrites.filter((line) => isListed(line) && (!search || matches(line, search))));
  const counters = $derived(allCounters.filter((line) => isListed(line) && counterMatches(line, search)));

  const count = $derived.by(() => {
    const [all, listed] = byCounter ? [allCounters, counters] : [allWrites, writes];
    return `${search ? `${listed.length} of ` : ''}${formatCount(all.length, byCounter ? 'counter' : 'write')}`;
  });

  export function showCounter(symbol: string) {
    [wantsCounters, selectedCounter] = [true, symbol];
    if (!counters.some((line) => line.symbol === symbol)) [search, onlyDifferences] = ['', false];
  }

  function showWrite(side: Side, number: number) {
    [wantsCounters, selectedWrite] = [false, allWrites.findIndex((line) => line[side]?.number === number)];
    if (!writes.some(({ index }) => index === selectedWrite)) [search, onlyDifferences] = ['', false];
  }

  async function compare() {
    const { platform, set } = source;
    const sets = await call('sets', { platform });
    other = { platform, set: sets.find(({ symbol }) => symbol !== set)?.symbol ?? set };
  }

  async function save(format: string) {
    const sets = [source, other ?? []].flat().map(({ platform, set }) => `${platform}-${set}`);
    const extension = format.toLowerCase();
    const name = `${sets.join('-versus-')}-${byCounter ? 'counters' : 'registers'}.${extension}`;
    const saved = await saveFile(name, [{ name: format, extensions: [extension] }], (file) =>
      call('export_registers', { source, versus: other ?? undefined, by_counter: byCounter, file }),
    );
    if (saved) toast(`Exported ${saved.name}`);
  }

  function chooseExport(event: MouseEvent) {
    const rows = `${byCounter ? 'Counters' : 'Writes'}${other ? ' that differ,' : ''}`;
    openMenu(
      event,
      ['CSV', 'JSON'].map((format) => ({ label: `${rows} as ${format}…`, run: () => attempt(() => save(format)) })),
    );
  }
</script>

<div class="fill">
  <div class="bar">
    {@render children()}
    {#if other}
      <span class="muted">against</span>
      <SourceChooser other bind:source={other} />
      <Button icon="close" label="Stop comparing" onclick={() => (other = null)} />
    {:else}
      <Button variant="quiet" icon="compare" onclick={() => attempt(compare)}>Compare with…</Button>
    {/if}
    <span class="grow"></span>
    {#if !other}<span class="muted figure truncate" role="status">{count}</span>{/if}
    {#if hasCounters}
      <Segmented
        label="List"
        bind:value={wantsCounters}
        options={[
          { value: false, label: 'Writes' },
          { value: true, label: 'Counters' },
        ]}
      />
    {/if}
    {#if other}
      <Button
        icon="filter"
        label="Only differences"
        aria-pressed={onlyDifferences}
        onclick={() => (onlyDifferences = !onlyDifferences)}
      />
    {/if}
    <SearchBox
      label="Search registers, values, slots and counters"
      placeholder="Search"
      --max-width="150px"
      bind:value={search}
    />
    <Button icon="copy" label="Copy these registers" onclick={() => table?.copy()} />
    <Button icon="export" label={other ? 'Export the differences' : 'Export these registers'} onclick={chooseExport} />
  </div>
  <Loaded query={listing}>
    {#snippet children(shown)}
      {#if shown.right}
        <p class="tally small figure" role="status">
          <span><strong>Writes</strong> {tally(shown.lines, ['changed', 'removed', 'added'])}</span>
          <span><strong>Counters</strong> {tally(shown.counters, Object.keys(MEANINGS))}</span>
          {#if shown.untraced > 0}
            <span class="doubt">
              Others may differ, through {formatCount(shown.untraced, 'write')} with no known slot
            </span>
          {/if}
        </p>
      {/if}
      <div class="panes">
        <div class="fill">
          {#if byCounter}
            <Counters bind:this={table} lines={counters} listing={shown} bind:selected={selectedCounter} />
          {:else}
            <Writes bind:this={table} lines={writes} titles={titlesOf(shown)} {isWired} bind:selected={selectedWrite} />
          {/if}
        </div>
        <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
        <div class="details" role="group" aria-label="Register details" tabindex="0">
          {#if byCounter}
            <CounterDetails
              listing={shown}
              line={counters.find(({ symbol }) => symbol === selectedCounter)}
              onwrite={showWrite}
            />
          {:else}
            <WriteDetails
              listing={shown}
              line={writes.find(({ index }) => index === selectedWrite)}
              oncounter={showCounter}
            />
          {/if}
        </div>
      </div>
    {/snippet}
  </Loaded>
</div>

<style>
  .panes {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr) clamp(250px, 26%, 340px);
    min-height: 0;
  }
  .tally {
    display: flex;
    flex-wrap: wrap;
    gap: 0 20px;
    padding: 3px 12px;
    border-bottom: 1px solid var(--grid);
    background: var(--panel);
  }
  .tally strong {
    margin-right: 4px;
  }
  .doubt {
    color: var(--warning);
  }
  .details {
    overflow: hidden auto;
    border-left: 1px solid var(--grid);
    overflow-wrap: anywhere;
  }
</style>
