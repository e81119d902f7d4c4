<script lang="ts">
  import { SvelteSet } from 'svelte/reactivity';
  import type { CounterInfo } from '../../lib/backend';
  import { fuzzyFilter } from '../../lib/fuzzy';
  import { seriesColor } from '../../lib/palette';
  import { unitOf } from '../../lib/roles';
  import type { CaptureTab } from '../../lib/state';
  import { Badge, EmptyState, Highlight, Icon, openMenu, SearchBox } from '../../lib/widgets';
  import { counterMenu } from '../timeline/track-menu';

  const { tab }: { tab: CaptureTab } = $props();

  /** Past this many counters, groups start closed: a list of the units is then the better overview. */
  const MAX_OPEN = 40;

  let search = $state('');
  const toggled = new SvelteSet<string>();

  // Whoever searches for a counter, or wrote it, should learn why it has no values here.
  const counters = $derived(
    tab.info.counters.filter(({ unavailable, origin }) => !unavailable || search || origin === 'user'),
  );
  const found = $derived(
    fuzzyFilter(
      counters,
      search,
      ({ name }) => name,
      ({ symbol, group, description }) => `${symbol} ${group} ${description}`,
    ).sort((a, b) => Number(!!a.item.unavailable) - Number(!!b.item.unavailable)),
  );
  const groups = $derived.by(() => {
    const groups = new Map<string, typeof found>();
    for (const match of found) {
      const members = groups.get(unitOf(match.item)) ?? [];
      groups.set(unitOf(match.item), members);
      members.push(match);
    }
    return groups;
  });
  const shown = $derived(new Set(tab.tracks.symbols));

  const isOpen = (group: string) =>
    search !== '' || (counters.length <= MAX_OPEN || groups.size === 1) !== toggled.has(group);

  function toggle({ symbol }: CounterInfo) {
    tab.tracks.toggle(symbol);
    if (shown.has(symbol)) tab.focus = symbol;
  }

  function showMenu(event: MouseEvent, members: CounterInfo[]) {
    openMenu(event, [
      { label: 'Show all of these', run: () => members.forEach(({ symbol }) => tab.tracks.show(symbol)) },
      { label: 'Hide all of these', run: () => members.forEach(({ symbol }) => tab.tracks.hide(symbol)) },
    ]);
  }

  /** The arrow keys move through the list, so that Tab can pass over it in one step. */
  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLElement }) {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const stops = [...event.currentTarget.querySelectorAll<HTMLElement>('input, button')];
    stops[stops.indexOf(event.target as HTMLElement) + step]?.focus();
  }
</script>

<div class="fill" role="presentation" {onkeydown}>
  <div class="bar">
    <SearchBox
      id="counter-search"
      label="Search {tab.counters.size} counters"
      bind:value={search}
      onkeydown={(event) => event.key === 'Enter' && search && found[0] && toggle(found[0].item)}
    />
  </div>
  <div class="groups">
    {#each groups as [group, members], index (group)}
      {const ticked = $derived(members.filter(({ item }) => shown.has(item.symbol)).length)}
      <button
        type="button"
        class="row heading"
        tabindex={index === 0 ? 0 : -1}
        aria-expanded={isOpen(group)}
        onclick={() => toggled.delete(group) || toggled.add(group)}
        oncontextmenu={(event) =>
          showMenu(
            event,
            members.map(({ item }) => item),
          )}
      >
        <Icon name={isOpen(group) ? 'chevron-down' : 'chevron-right'} size={12} />
        <span class="grow truncate">{group}</span>
        <span class="muted small figure">
          {#if ticked}<strong>{ticked}</strong> of{/if}
          {members.length}
        </span>
      </button>
      {#if isOpen(group)}
        {#each members as { item: counter, hits } (counter.symbol)}
          <label
            class={['row', { muted: counter.unavailable }]}
            title="{counter.name} ({counter.symbol})&#10;{counter.unavailable ?? counter.description}"
            oncontextmenu={(event) => counter.unavailable || openMenu(event, counterMenu(tab, counter))}
          >
            <input
              type="checkbox"
              tabindex="-1"
              disabled={!!counter.unavailable}
              checked={shown.has(counter.symbol)}
              style:accent-color={seriesColor(tab.tracks.colorOf(counter))}
              onchange={() => toggle(counter)}
            />
            <span class="grow truncate"><Highlight text={counter.name} {hits} /></span>
            {#if counter.unavailable}<Badge>no data</Badge>{:else if counter.origin === 'user'}<Badge>yours</Badge>{/if}
          </label>
        {/each}
      {/if}
    {:else}
      <EmptyState
        title="No counter matches"
        reason="This capture has only the counters of its metric set. Another set may have it."
      />
    {/each}
  </div>
</div>

<style>
  .fill {
    background: var(--panel);
  }
  .bar {
    height: 40px;
    border: 0;
  }
  .groups {
    flex: 1;
    padding: 0 4px 8px;
    overflow: auto;
  }
  .groups .row {
    width: 100%;
    height: 23px;
    padding: 0 6px 0 4px;
    border-radius: 4px;
  }
  .groups .row:hover {
    background: var(--hover);
  }
  .heading {
    gap: 4px;
    font-weight: 500;
  }
  .heading .small {
    font-weight: 400;
  }
  strong {
    color: var(--accent);
  }
  .groups label.row {
    padding-left: 20px;
    cursor: pointer;
  }
  input {
    flex: none;
  }
</style>
