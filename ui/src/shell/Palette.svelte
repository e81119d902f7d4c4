<script lang="ts">
  import { isEnabled, shortcutOf } from '../lib/commands';
  import { registry, type Panel } from '../lib/feature';
  import { fuzzyFilter } from '../lib/fuzzy';
  import { query } from '../lib/query.svelte';
  import { showBottomPanel, showInspectorPanel, workbench } from '../lib/state';
  import { Dialog, EmptyState, Highlight, Icon, attempt } from '../lib/widgets';
  import type { MenuAction } from '../lib/widgets/menu.svelte';
  import { recentFileItems } from './files';

  const { onclose }: { onclose: () => void } = $props();

  type Entry = MenuAction & { kind: string; keywords?: string };
  const MAX_SHOWN = 80;

  let search = $state('');
  let index = $state(0);
  const recent = query(recentFileItems);

  function panelEntries(panels: Panel[], show: (id: string) => void): Entry[] {
    const offered = panels.filter(({ when }) => !when || (workbench.tab && when(workbench.tab)));
    return offered.map(({ id, title }) => ({ label: title, kind: 'Panel', run: () => show(id) }));
  }

  const entries: Entry[] = $derived.by(() => {
    const { tab, tabs } = workbench;
    const commands = registry.commands.filter((command) => command.id !== 'palette' && isEnabled(command));
    return [
      ...commands.map((command) => ({
        ...command,
        label: command.title,
        kind: command.group,
        shortcut: shortcutOf(command),
      })),
      ...(tab
        ? [
            ...panelEntries(registry.bottomPanels, showBottomPanel),
            ...panelEntries(registry.inspectorPanels, showInspectorPanel),
          ]
        : []),
      ...tabs
        .filter((other) => other !== tab)
        .map((other): Entry => ({
          label: workbench.titleOf(other),
          icon: 'chart',
          kind: 'Open capture',
          run: () => workbench.activate(other),
        })),
      ...(recent.value ?? []).filter((item) => !item.disabled).map((item) => ({ ...item, kind: 'Recent file' })),
      ...[...(tab?.counters.values() ?? [])].map(({ name, symbol }): Entry => {
        const run = () => {
          tab?.tracks.show(symbol);
          tab?.explain(symbol);
        };
        return { label: name, keywords: symbol, icon: 'formula', kind: 'Counter', run };
      }),
    ];
  });
  const found = $derived(
    fuzzyFilter(
      entries,
      search,
      ({ label }) => label,
      ({ kind, keywords = '' }) => `${kind} ${keywords}`,
    ).slice(0, MAX_SHOWN),
  );

  function choose(entry: Entry | undefined) {
    if (!entry) return;
    onclose();
    void attempt(entry.run);
  }

  function onkeydown(event: KeyboardEvent) {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (step) index = (index + step + found.length) % Math.max(1, found.length);
    else if (event.key === 'Enter') choose(found[index]?.item);
    else return;
    event.preventDefault();
  }
</script>

<Dialog title="Commands" bare width={560} height={420} {onclose}>
  <label class="row">
    <Icon name="search" />
    <input
      class="grow"
      role="combobox"
      aria-label="Search commands, counters and files"
      aria-expanded="true"
      aria-controls="palette-entries"
      aria-activedescendant={found[index] && `palette-entry-${index}`}
      placeholder="Search commands, counters and files"
      spellcheck="false"
      bind:value={search}
      oninput={() => (index = 0)}
      {onkeydown}
    />
  </label>
  <ul id="palette-entries" role="listbox" aria-label="Matches" tabindex="-1">
    {#each found as { item, hits }, position (item)}
      <!-- The search box takes the keys for its options. -->
      <!-- svelte-ignore a11y_click_events_have_key_events -->
      <li
        id="palette-entry-{position}"
        class="row"
        role="option"
        aria-selected={position === index}
        onclick={() => choose(item)}
        onpointermove={() => (index = position)}
        {@attach (element) => void (position === index && element.scrollIntoView({ block: 'nearest' }))}
      >
        <span class="icon">
          {#if item.icon}<Icon name={item.icon} />{/if}
        </span>
        <span class="truncate"><Highlight text={item.label} {hits} /></span>
        <span class="grow muted small">{item.kind}</span>
        {#if item.shortcut}<kbd>{item.shortcut}</kbd>{/if}
      </li>
    {/each}
  </ul>
  {#if found.length === 0}<EmptyState
      title="Nothing matches"
      reason="Try fewer words, or initials such as “gmr”."
    />{/if}
</Dialog>

<style>
  label {
    flex: none;
    gap: 10px;
    padding: 0 14px;
    border-bottom: 1px solid var(--grid);
    color: var(--muted);
  }
  input {
    height: 44px;
    border: 0;
    background: none;
    color: var(--text);
    font-size: var(--text-large);
    outline: 0;
  }
  ul {
    padding: 6px;
    overflow: auto;
  }
  li {
    gap: 10px;
    height: 30px;
    padding: 0 8px;
    border-radius: var(--radius);
    cursor: pointer;
    white-space: nowrap;
  }
  li[aria-selected='true'] {
    background: var(--accent-soft);
  }
  .icon {
    display: flex;
    flex: 0 0 14px;
    color: var(--muted);
  }
  .grow {
    flex: 1 0 auto;
  }
</style>
