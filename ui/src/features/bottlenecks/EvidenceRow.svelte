<script lang="ts">
  import type { Evidence } from '../../lib/backend';
  import { formatValue, trimZeros } from '../../lib/format';
  import { shortName } from '../../lib/roles';
  import { openDialog, type CaptureTab } from '../../lib/state';
  import { showCounters } from './moments';
  import ThresholdsDialog from './ThresholdsDialog.svelte';

  const { tab, evidence, color }: { tab: CaptureTab; evidence: Evidence; color: string } = $props();

  const WORDS = { '>': 'above', '>=': 'at least', '<': 'below', '<=': 'at most' };
  /** A sum over hardware units can have dozens of counters. */
  const MAX_COUNTERS = 4;

  const { label, value, threshold, unit, comparison, parameter, compared_with, counters } = $derived(evidence);
  const end = $derived(Math.max(value, threshold, unit === 'percent' ? 100 : 1.25 * threshold) || 1);
  const limit = $derived(`${WORDS[comparison]} ${trimZeros(formatValue(threshold, unit))}`);
</script>

<div class="row figures">
  <span class="grow">{label}</span>
  <strong class="figure">{formatValue(value, unit)}</strong>
</div>
<div class="meter" aria-hidden="true">
  <span class="value" style:width="{(100 * Math.max(0, value)) / end}%" style:background={color}></span>
  <span class="threshold" style:left="{(100 * threshold) / end}%"></span>
</div>
<div class="sources small">
  {#each counters.slice(0, MAX_COUNTERS) as symbol (symbol)}
    <button
      type="button"
      class="link truncate"
      title="Show and explain {symbol}"
      onclick={() => showCounters(tab, [symbol])}
    >
      {shortName(tab.counters.get(symbol)?.name ?? symbol)}
    </button>
  {/each}
  {#if counters.length > MAX_COUNTERS}<span class="muted">and {counters.length - MAX_COUNTERS} more</span>{/if}
  {#if parameter}
    <button
      type="button"
      class="limit muted figure"
      title="Change {parameter}"
      onclick={() => openDialog(ThresholdsDialog, { tab, parameter })}
    >
      {limit}
    </button>
  {:else}
    <span class="muted">{limit}{compared_with ? ` (${compared_with.toLowerCase()})` : ''}</span>
  {/if}
</div>

<style>
  .figures {
    align-items: baseline;
  }
  .meter {
    position: relative;
    height: 5px;
    margin: 3px 0;
    border-radius: 3px;
    background: var(--grid);
  }
  .meter span {
    position: absolute;
  }
  .value {
    height: 100%;
    border-radius: inherit;
  }
  .threshold {
    top: -2px;
    width: 2px;
    height: 9px;
    margin-left: -1px;
    background: var(--text);
  }
  .sources {
    display: flex;
    flex-wrap: wrap;
    gap: 0 10px;
  }
  button.limit {
    margin-left: auto;
    text-decoration: underline dotted;
    text-underline-offset: 2px;
  }
  button.limit:hover {
    color: var(--accent);
  }
</style>
