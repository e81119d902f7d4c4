<script lang="ts">
  import type { CompareResult } from '../../lib/backend';
  import { copyText } from '../../lib/clipboard';
  import { clamp } from '../../lib/numbers';
  import { Button, Icon, Notice, SearchBox, Splitter, Tabs } from '../../lib/widgets';
  import ChangeTable from './ChangeTable.svelte';
  import Charts from './Charts.svelte';
  import Differences from './Differences.svelte';
  import Headlines from './Headlines.svelte';
  import { linesOf } from './lines';
  import Reasons from './Reasons.svelte';
  import { choices, sides } from './sides.svelte';

  const { results }: { results: CompareResult[] } = $props();

  let search = $state('');
  let showsAllWarnings = $state(false);
  let height = $state(innerHeight);

  const lines = $derived(linesOf(results.map(({ comparison }) => comparison.counters)));
  const shown = $derived.by(() => {
    const words = search.toLowerCase().split(/\s+/);
    return lines.filter(({ counter: { symbol, name }, standsOut }) => {
      const text = `${symbol} ${name}`.toLowerCase();
      return (standsOut || !choices.onlyChanges) && words.every((word) => text.includes(word));
    });
  });
  const chosen = $derived(lines.find(({ counter }) => counter.symbol === choices.symbol) ?? lines[0]);

  const warnings = $derived.by(() => {
    const all = results.flatMap(({ comparison }, index) => comparison.warnings.map((each) => ({ ...each, index })));
    return all.flatMap((warning) => {
      const alike = all.filter(({ message }) => message === warning.message);
      const lead =
        alike.length < results.length ? `${alike.map(({ index }) => sides.letterAt(index + 1)).join(', ')}: ` : '';
      return alike[0] === warning ? [{ kind: warning.kind, message: lead + warning.message }] : [];
    });
  });
  const singleRun = $derived(warnings.find(({ kind }) => kind === 'single-run'));
  const serious = $derived(warnings.filter((warning) => warning !== singleRun));
  const showsCounters = $derived(choices.view === 'counters' && lines.length > 0);
  const limits = $derived({ min: 170, max: height - 290 });
</script>

<div class="fill" bind:clientHeight={height}>
  <header>
    <Headlines {results} />
    <Button
      icon="copy"
      title="For a comment on a pull request"
      onclick={() => copyText(results.map(({ markdown }) => markdown).join('\n'), 'Copied as Markdown')}
    >
      Copy Markdown
    </Button>
  </header>
  <div class="bar views">
    <div class="grow">
      <Tabs
        label="Results"
        value={showsCounters ? 'counters' : 'why'}
        tabs={[{ id: 'why', title: 'Why' }, ...(lines.length > 0 ? [{ id: 'counters', title: 'All counters' }] : [])]}
        onchange={(id) => (choices.view = id)}
      />
    </div>
    {#if showsCounters}
      <label class="row figure"><input type="checkbox" bind:checked={choices.onlyChanges} /> Only changes</label>
      <div class="search"><SearchBox label="Find a counter" bind:value={search} /></div>
    {/if}
  </div>
  {#if serious.length > 0}
    <!-- What scrolls must be within reach of the keyboard. -->
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <div class="warnings" role="region" aria-label="Warnings" tabindex="0">
      <Notice tone="warning">
        <div class="row">
          <div class="grow">
            {#each showsAllWarnings ? serious : serious.slice(0, 1) as { message } (message)}<p>{message}</p>{/each}
          </div>
          {#if serious.length > 1}
            <button
              type="button"
              class="link figure"
              aria-expanded={showsAllWarnings}
              onclick={() => (showsAllWarnings = !showsAllWarnings)}
            >
              {showsAllWarnings ? 'Fewer' : `${serious.length - 1} more`}
            </button>
          {/if}
        </div>
      </Notice>
    </div>
  {/if}
  {#if showsCounters}
    <div class="fill">
      <ChangeTable lines={shown} candidates={results.length} selected={chosen?.counter.symbol ?? null} />
    </div>
  {:else}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <div class="reasons" role="region" aria-label="Why" tabindex="0">
      {#each results as result, index (index)}<Reasons {result} position={index + 1} />{/each}
    </div>
  {/if}
  <p class="row method muted small">
    <Icon name="info" size={12} />
    <span>{[...new Set(results.map(({ method_note }) => method_note)), singleRun?.message].join(' ')}</span>
  </p>
  {#if showsCounters}
    <Splitter label="Height of the charts" panel="below" bind:size={choices.detailHeight} {...limits} />
    <section class="detail" aria-label="Details" style:height="{clamp(choices.detailHeight, limits.min, limits.max)}px">
      <div class="tabs">
        <Tabs
          label="Details"
          value={choices.detail}
          tabs={[
            { id: 'charts', title: 'Over time' },
            { id: 'differences', title: 'Device, set and registers' },
          ]}
          onchange={(id) => (choices.detail = id)}
        />
      </div>
      {#if choices.detail === 'differences'}
        <Differences {results} />
      {:else if chosen}
        <Charts counter={chosen.counter} changes={chosen.changes} />
      {/if}
    </section>
  {/if}
</div>

<style>
  header {
    display: flex;
    flex: none;
    align-items: start;
    gap: 16px;
    padding: 12px 8px 0 16px;
  }
  .views {
    gap: 10px;
    height: 31px;
    margin-top: 4px;
    padding-left: 6px;
  }
  .reasons {
    flex: 1;
    min-height: 0;
    overflow-y: auto;
  }
  .reasons > :global(article + article) {
    border-top: 1px solid var(--border);
  }
  .search {
    display: flex;
    width: 170px;
  }
  .warnings {
    flex: none;
    max-height: 30%;
    padding: 6px 8px;
    overflow-y: auto;
  }
  .method {
    flex: none;
    padding: 4px 10px;
    border-top: 1px solid var(--grid);
  }
  .detail {
    display: flex;
    flex: none;
    flex-direction: column;
    contain: strict;
  }
  .tabs {
    display: flex;
    flex: none;
    border-bottom: 1px solid var(--grid);
    background: var(--panel);
  }
</style>
