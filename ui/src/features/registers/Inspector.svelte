<script lang="ts">
  import type { Snippet } from 'svelte';
  import { call, saveFile, type RegisterSource } from '../../lib/backend';
  import { formatCount } from '../../lib/format';
  import { query } from '../../lib/query.svelte';
  import { attempt, Button, Loaded, SearchBox, toast } from '../../lib/widgets';
  import Details from './Details.svelte';
  import { loadListing, matches, titlesOf } from './lines';
  import SourceChooser from './SourceChooser.svelte';
  import Writes from './Writes.svelte';

  interface Props {
    source: RegisterSource;
    /** What it is compared with. */
    other: RegisterSource | null;
    /** The controls that choose `source`. */
    children: Snippet;
  }

  let { source, other = $bindable(), children }: Props = $props();

  const FILE_TYPES = [
    { name: 'CSV', extensions: ['csv'] },
    { name: 'JSON', extensions: ['json'] },
  ];

  let search = $state('');
  let onlyDifferences = $state(false);
  let selected = $state<number | null>(null);
  let table = $state<Writes>();

  const listing = query(() => loadListing($state.snapshot(source), $state.snapshot(other)));
  const all = $derived(listing.value?.lines ?? []);
  const lines = $derived(
    all.filter((line) => !(other && onlyDifferences && line.change === 'same') && (!search || matches(line, search))),
  );
  const summary = $derived.by(() => {
    if (!listing.value?.right) return `${search ? `${lines.length} of ` : ''}${formatCount(all.length, 'write')}`;
    const count = (change: string) => all.filter((line) => line.change === change).length;
    if (count('same') === all.length) return 'No differences';
    return ['changed', 'removed', 'added'].map((change) => `${count(change)} ${change}`).join(', ');
  });

  async function compare() {
    const { platform, set } = source;
    const sets = await call('sets', { platform });
    other = { platform, set: sets.find(({ symbol }) => symbol !== set)?.symbol ?? set };
  }

  async function save() {
    const name = `${source.platform}-${source.set}-registers.csv`;
    const saved = await saveFile(name, FILE_TYPES, (file) => call('export_registers', { source, file }));
    if (saved) toast(`Exported ${saved.name}`);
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
    <span class="muted figure truncate" role="status">{summary}</span>
    {#if other}
      <Button
        icon="filter"
        label="Only differences"
        aria-pressed={onlyDifferences}
        onclick={() => (onlyDifferences = !onlyDifferences)}
      />
    {/if}
    <SearchBox
      label="Search names, addresses and values"
      placeholder="Search"
      --max-width="200px"
      bind:value={search}
    />
    <Button icon="copy" label="Copy these registers" onclick={() => table?.copy()} />
    <Button icon="export" label="Export the registers of {source.set}…" onclick={() => attempt(save)} />
  </div>
  <Loaded query={listing}>
    {#snippet children(shown)}
      <div class="panes">
        <div class="fill"><Writes bind:this={table} {lines} titles={titlesOf(shown)} bind:selected /></div>
        <Details listing={shown} line={lines.find(({ index }) => index === selected)} />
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
</style>
