<script lang="ts">
  import type { Snippet } from 'svelte';
  import { registry } from '../lib/feature';
  import { workbench } from '../lib/state';
  import { shortened } from '../lib/tab-names';
  import { Button, CommandButton, Icon, Segmented, SimulatedBadge, attempt, openMenu } from '../lib/widgets';

  interface Entry {
    title: string;
    hint?: string | null;
    current: boolean;
    activate: () => void;
    close: () => unknown;
  }

  const VIEWS = [
    { value: 'summary', label: 'Summary' },
    { value: 'timeline', label: 'Timeline' },
  ] as const;

  const pages = $derived(registry.pages.filter(({ id }) => workbench.pages.includes(id)));
  const notes = $derived(workbench.distinctions);

  let room = $state(0);
  let needed = $state(0);

  function listAll(event: MouseEvent) {
    openMenu(event, [
      ...workbench.tabs.map((tab) => ({
        label: workbench.titleOf(tab),
        checked: tab === workbench.tab,
        run: () => workbench.activate(tab),
      })),
      ...pages.map(({ id, title }) => ({
        label: title,
        checked: id === workbench.page,
        run: () => workbench.openPage(id),
      })),
    ]);
  }
</script>

{#snippet entry({ title, hint, current, activate, close }: Entry, content: Snippet)}
  <li
    class={['row', { current }]}
    {@attach (element) => void (current && element.scrollIntoView({ inline: 'nearest' }))}
  >
    <button
      type="button"
      class="row open"
      aria-current={current}
      title={hint ?? title}
      onclick={activate}
      onauxclick={(event) => event.button === 1 && attempt(close)}
    >
      {@render content()}
    </button>
    <Button small icon="close" label="Close {title}" onclick={() => attempt(close)} />
  </li>
{/snippet}

{#if workbench.tabs.length + pages.length > 0}
  <nav class="row" aria-label="Open captures">
    <div class="scroller" bind:clientWidth={room} onwheel={(event) => (event.currentTarget.scrollLeft += event.deltaY)}>
      <ul bind:clientWidth={needed}>
        {#each workbench.tabs as tab, index (tab)}
          {#snippet content()}
            {#if tab.info.live}
              <span class="live" role="img" aria-label="Recording"><Icon name="record" /></span>
            {:else}
              <Icon name={tab.info.has_raw_reports ? 'chart' : 'table'} />
            {/if}
            <span class="name">{shortened(tab.info.name)}</span>
            {#if notes[index]}<span class="muted small truncate note">{notes[index]}</span>{/if}
            {#if tab.info.unsaved && !tab.info.live}<span class="muted small">unsaved</span>{/if}
            {#if tab.info.simulated}<SimulatedBadge />{/if}
          {/snippet}
          {@render entry(
            {
              title: tab.info.name,
              hint: tab.info.location,
              current: tab === workbench.tab,
              activate: () => workbench.activate(tab),
              close: () => workbench.close(tab),
            },
            content,
          )}
        {/each}
        {#each pages as { id, title, icon } (id)}
          {#snippet content()}<Icon name={icon} />{title}{/snippet}
          {@render entry(
            {
              title,
              current: id === workbench.page,
              activate: () => workbench.openPage(id),
              close: () => workbench.closePage(id),
            },
            content,
          )}
        {/each}
      </ul>
    </div>
    {#if needed > room}<Button icon="chevron-down" label="All tabs" aria-haspopup="menu" onclick={listAll} />{/if}
    <span class="grow"></span>
    {#if workbench.tab}
      {#if workbench.tab.info.unsaved}<CommandButton id="save" small variant="normal">Save…</CommandButton>{/if}
      {#if !workbench.tab.isQuiet}
        <span class="views"><Segmented label="View" options={VIEWS} bind:value={workbench.tab.view} /></span>
      {/if}
      <CommandButton id="toggle-sidebar" />
      <CommandButton id="toggle-bottom" />
      <CommandButton id="toggle-inspector" />
    {/if}
  </nav>
{/if}

<style>
  nav {
    flex: none;
    gap: 2px;
    height: 31px;
    padding-right: 8px;
    background: var(--panel);
    box-shadow: inset 0 -1px var(--border);
  }
  .scroller {
    height: 100%;
    overflow-x: auto;
    scrollbar-width: none;
  }
  ul {
    display: flex;
    width: max-content;
    height: 100%;
  }
  .name {
    white-space: nowrap;
  }
  .note {
    max-width: 120px;
  }
  li {
    flex: none;
    gap: 0;
    padding-right: 6px;
    border-right: 1px solid var(--border);
    color: var(--muted);
  }
  .current {
    background: var(--surface);
    color: var(--text);
    font-weight: 500;
  }
  .open {
    flex: 1;
    height: 100%;
    padding: 0 6px 0 12px;
    outline-offset: -3px;
  }
  .views {
    display: flex;
    margin: 0 6px;
  }
  .live {
    display: flex;
    color: var(--danger);
  }
</style>
