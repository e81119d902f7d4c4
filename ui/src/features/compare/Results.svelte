<script lang="ts">
  import type { CompareResult } from '../../lib/backend';
  import { copyText } from '../../lib/clipboard';
  import { clamp } from '../../lib/numbers';
  import { Button, Icon, Notice, SearchBox, Splitter, Tabs } from '../../lib/widgets';
  import ChangeTable from './ChangeTable.svelte';
  import Charts from './Charts.svelte';
  import Differences from './Differences.svelte';
  import { linesOf } from './lines';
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
  const headline = $derived(
    results
      .map(({ headline }, index) =>
        results.length > 1 ? headline.replace(/^.*? compared[:,]/, `${sides.letterAt(index + 1)}:`) : headline,
      )
      .join(' '),
  );
  const limits = $derived({ min: 170, max: height - 240 });
</script>

<div class="fill" bind:clientHeight={height}>
  <div class="bar">
    <h2 class="grow truncate" title={headline} aria-live="polite">{headline}</h2>
    <label class="row figure"><input type="checkbox" bind:checked={choices.onlyChanges} /> Only changes</label>
    <div class="search"><SearchBox label="Find a counter" bind:value={search} /></div>
    <Button
      icon="copy"
      title="For a comment on a pull request"
      onclick={() => copyText(results.map(({ markdown }) => markdown).join('\n'), 'Copied as Markdown')}
    >
      Copy Markdown
    </Button>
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
  <div class="fill">
    <ChangeTable lines={shown} candidates={results.length} selected={chosen?.counter.symbol ?? null} />
  </div>
  <p class="row method muted small">
    <Icon name="info" size={12} />
    <span>{[...new Set(results.map(({ method_note }) => method_note)), singleRun?.message].join(' ')}</span>
  </p>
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
</div>

<style>
  .bar {
    gap: 10px;
    padding-left: 10px;
  }
  h2 {
    font-size: var(--text-normal);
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
