<script lang="ts">
  import { call, type ExplainNode } from '../../lib/backend';
  import { formatInFull, formatLevel, formatLevelInFull, formatShare, formatValue } from '../../lib/format';
  import { query } from '../../lib/query.svelte';
  import type { CaptureTab } from '../../lib/state';
  import { Button, EmptyState, Loaded, Notice, Section, Swatch } from '../../lib/widgets';
  import { showRawReports } from '../raw/field.svelte';
  import { showRegistersOf } from '../registers/state.svelte';
  import NoIntervals from '../selection/NoIntervals.svelte';
  import Corrected from './Corrected.svelte';
  import Equation from './Equation.svelte';
  import Histogram from './Histogram.svelte';

  const { tab }: { tab: CaptureTab } = $props();

  const BINS = 40;

  const counter = $derived(tab.focused);
  const summary = $derived(counter && tab.values.get(counter.symbol));
  const isEmpty = $derived(tab.summary.value?.intervals === 0);
  const question = $derived(counter && !isEmpty ? { scope: tab.scope, counter: counter.symbol } : null);
  const explanation = query(() => question && call('explain', question));
  const histogram = query(() => question && call('histogram', { ...question, bins: BINS }));

  /** The links that were followed to reach the counter in focus. */
  let trail = $state<string[]>([]);
  const cameFrom = $derived(trail.at(-1) === counter?.symbol ? tab.counters.get(trail.at(-2) ?? '') : undefined);

  function follow(symbol: string) {
    trail = [...(cameFrom ? trail : [counter?.symbol ?? '']), symbol];
    tab.focus = symbol;
  }

  function goBack() {
    trail.pop();
    tab.focus = trail.at(-1) ?? null;
  }

  function linkOf({ kind, label }: ExplainNode) {
    if (kind === 'counter' && tab.counters.has(label)) return { hint: `Explain ${label}`, follow: () => follow(label) };
    if (kind !== 'raw' || !tab.info.has_raw_reports) return undefined;
    return { hint: `Show ${label} in the raw reports`, follow: () => showRawReports(label) };
  }
</script>

{#if !counter}
  <EmptyState icon="formula" title="No counter in focus" reason="Click any value to see how it comes about." />
{:else if isEmpty}
  <NoIntervals {tab} />
{:else}
  <div class="stack head">
    {#if cameFrom}<button type="button" class="link small truncate" onclick={goBack}>
        Back to {cameFrom.name}
      </button>{/if}
    <div>
      <h2 class="row"><Swatch color={tab.tracks.colorOf(counter)} /><span>{counter.name}</span></h2>
      <p class="mono muted">{counter.symbol}</p>
    </div>
    <p class="row figure value">
      <strong data-value title={formatInFull(summary?.value, counter.unit)}>
        {formatValue(summary?.value, counter.unit)}
      </strong>
      {#if counter.is_count}
        {const rate = $derived(tab.levelOf(counter))}
        <span class="muted" title={formatLevelInFull(rate, counter)}>{formatLevel(rate, counter)}</span>
      {/if}
    </p>
    {#if counter.description}<p class="muted">{counter.description}</p>{/if}
    {#if counter.inferred}<Notice>No source gives this counter’s formula. It is inferred from its name.</Notice>{/if}
    {#if explanation.value?.symbol === counter.symbol && explanation.value.correction}
      <Corrected correction={explanation.value.correction} />
    {/if}
    {#if summary?.above_maximum}
      <Notice tone="warning">This is above the most that the counter should reach. It is shown as measured.</Notice>
    {/if}
    {#if summary && tab.info.sets.length > 1 && summary.sampled_share < 0.995}
      <Notice>
        The recording rotates through sets, so this counter was sampled for {formatShare(summary.sampled_share)} of the time.
      </Notice>
    {:else if summary?.value === null}
      <Notice>The value is unknown: an input below is missing from this capture, or is divided by zero.</Notice>
    {/if}
  </div>
  <Section title={counter.is_count ? 'Rates of single intervals' : 'Values of single intervals'}>
    <Loaded query={histogram}>
      {#snippet children(histogram)}
        <Histogram
          {histogram}
          format={(value) => formatLevel(value, counter)}
          color={tab.tracks.colorOf(counter)}
          overall={tab.levelOf(counter)}
        />
      {/snippet}
    </Loaded>
  </Section>
  <Section title="Equation">
    <Loaded query={explanation}>
      {#snippet children(explanation)}<Equation
          {explanation}
          {linkOf}
          rawKind={tab.info.has_raw_reports ? 'raw delta' : 'column'}
        />{/snippet}
    </Loaded>
    <div class="row links">
      {#if !tab.tracks.trackOf(counter.symbol)}
        <Button icon="add" onclick={() => tab.tracks.show(counter.symbol)}>Add track</Button>
      {/if}
      {#if tab.info.has_raw_reports}
        <Button onclick={() => showRawReports()}>Raw reports</Button>
        <Button onclick={() => showRegistersOf(counter.symbol, explanation.value?.set)}>Registers</Button>
      {/if}
    </div>
  </Section>
{/if}

<style>
  .head {
    flex: none;
    gap: 6px;
    padding: 12px;
    border-bottom: 1px solid var(--grid);
    overflow-wrap: anywhere;
  }
  h2 {
    font-size: 13px;
  }
  .value {
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0 10px;
  }
  .value strong {
    font-size: 20px;
    letter-spacing: -0.01em;
    line-height: 1.2;
  }
  .links {
    flex-wrap: wrap;
  }
</style>
