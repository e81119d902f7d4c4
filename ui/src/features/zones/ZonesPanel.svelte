<script lang="ts">
  import type { TimeRange } from '../../lib/backend';
  import { formatExact } from '../../lib/format';
  import { query } from '../../lib/query.svelte';
  import { scaled } from '../../lib/range';
  import type { CaptureTab } from '../../lib/state';
  import { Button, CommandButton, EmptyState, Loaded, SearchBox, Segmented, Swatch } from '../../lib/widgets';
  import PeriodOffer from '../launch/PeriodOffer.svelte';
  import { chosen, groupingsOf } from './groupings';
  import { fetchLines, MAX_LINES, type Line } from './lines';
  import ZoneTable from './ZoneTable.svelte';

  const { tab }: { tab: CaptureTab } = $props();

  /** How many times its own length a zone gets of the view. */
  const SURROUNDINGS = 5;

  let search = $state('');
  let opened = $state.raw<Line | null>(null);
  let table = $state<ReturnType<typeof ZoneTable>>();
  /** A selection that was made from this panel does not narrow it, or a click on a zone would take the others away. */
  let picked = $state.raw<{ selection: TimeRange | null; range: TimeRange | null } | null>(null);

  const groupings = $derived(groupingsOf(tab));
  const by = $derived((groupings.find(({ value }) => value === chosen.by) ?? groupings[0])?.value ?? 'name');
  const range = $derived(picked && picked.selection === tab.selection ? picked.range : tab.selection);
  const answer = query(() => fetchLines(tab, { by, opened, search, range }));
  const searchFilter = $derived(search.trim() ? { within: search.trim() } : null);

  function goTo(zone: TimeRange) {
    const before = range;
    tab.select(zone);
    picked = { selection: tab.selection, range: before };
    tab.window = scaled({ ...zone, end_ns: Math.max(zone.end_ns, zone.start_ns + 1) }, SURROUNDINGS);
  }
</script>

<div class="bar">
  {#if opened}
    <Button variant="quiet" icon="arrow-left" onclick={() => (opened = null)}>All names</Button>
    <Swatch color={opened.color} />
    <h3 class="truncate" title={opened.name}>{opened.label}</h3>
  {:else}
    {#if groupings.length > 1}
      <Segmented label="Group zones by" options={groupings} bind:value={() => by, (value) => (chosen.by = value)} />
    {/if}
    {#if by === 'name'}
      <SearchBox
        label="Search zones"
        --max-width="220px"
        bind:value={search}
        onkeydown={(event) => event.key === 'Enter' && searchFilter && (tab.filter = searchFilter)}
      />
      {#if searchFilter}
        <Button
          variant="quiet"
          icon="filter"
          aria-pressed={tab.hasFilter(searchFilter)}
          onclick={() => tab.toggleFilter(searchFilter)}
        >
          Show only these
        </Button>
      {/if}
    {/if}
  {/if}
  <span class="grow truncate muted small extent">
    {#if answer.value?.isCut}The {formatExact(MAX_LINES)} with the most time, in{:else}In{/if}
    {range === null ? 'the whole capture' : range === tab.selection ? 'the selection' : 'the earlier selection'}
  </span>
  <Button variant="quiet" icon="copy" disabled={!answer.value?.lines.length} onclick={() => table?.copy()}>Copy</Button>
</div>
<Loaded query={answer}>
  {#snippet children(answer)}
    {#if answer.lines.length > 0}
      {#key answer.by}
        <ZoneTable bind:this={table} {tab} {answer} ongoto={goTo} onopen={(line) => (opened = line)} />
      {/key}
    {:else if answer.by === 'name' && searchFilter}
      <EmptyState title="No zone matches" reason="No zone here has that in its name. Try fewer letters." />
    {:else if range}
      <EmptyState title="No zones in the selection" reason="A zone counts where it starts.">
        <CommandButton id="clear-selection">Clear the selection</CommandButton>
      </EmptyState>
    {:else}
      <EmptyState title="No zones" reason="None has been recorded yet, or the filter leaves none." />
    {/if}
  {/snippet}
</Loaded>
{#if by !== 'context'}<PeriodOffer {tab} framesOnly={by === 'frame'} />{/if}

<style>
  .extent {
    text-align: right;
  }
</style>
