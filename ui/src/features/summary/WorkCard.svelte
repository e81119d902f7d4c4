<script lang="ts">
  import type { Work, WorkVerdict } from '../../lib/backend';
  import { bottleneckColor } from '../../lib/bottleneck-colors';
  import { zonesNamed } from '../../lib/filter';
  import { formatDuration, formatExact, formatInFull, formatShare } from '../../lib/format';
  import { NEUTRAL_COLOR } from '../../lib/palette';
  import { scaled } from '../../lib/range';
  import { showBottomPanel, showInspectorPanel, type CaptureTab } from '../../lib/state';
  import { Meter, Swatch } from '../../lib/widgets';
  import { chosen } from '../zones/groupings';
  import Card from './Card.svelte';

  const { tab, work, count }: { tab: CaptureTab; work: Work; count: number } = $props();

  /** How many times its own length a call gets of the view. */
  const SURROUNDINGS = 5;

  const shown = $derived(work.names.slice(0, count));
  const others = $derived(work.others + work.names.length - shown.length);
  const areKernels = $derived(work.names.filter(({ kind }) => kind === 'kernel').length > work.names.length / 2);
  const isTimed = $derived(shown.some(({ time_ns }) => time_ns !== null));
  const title = $derived(!isTimed ? 'Kernels' : areKernels ? 'Costliest kernels' : 'Costliest passes');
  const hasFindings = $derived(shown.some(({ finding }) => finding));
  const isJudged = $derived(shown.some(({ speed_of_light, finding }) => finding || speed_of_light.length > 0));

  function busiestUnit({ speed_of_light }: WorkVerdict): string {
    const [unit] = speed_of_light.toSorted((a, b) => (b.share ?? -1) - (a.share ?? -1));
    return unit?.share == null ? '' : `${unit.name} at ${formatShare(unit.share)}`;
  }

  function open({ name, longest, own_share }: WorkVerdict) {
    if (name !== null && own_share > 0) tab.filter = zonesNamed(name);
    else tab.select(longest);
    tab.window = scaled({ ...longest, end_ns: Math.max(longest.end_ns, longest.start_ns + 1) }, SURROUNDINGS);
    if (!tab.isTrace) showInspectorPanel('findings');
  }

  function listAll() {
    chosen.by = 'name';
    showBottomPanel('contexts');
  }
</script>

{#snippet length(ns: number | null, classes = '')}
  <td class="number figure {classes}" title={formatInFull(ns, 'ns')}>{ns === null ? '' : formatDuration(ns)}</td>
{/snippet}

<Card {title}>
  <div class="frame">
    <table>
      <thead class="muted small">
        <tr>
          <th class="name">Name</th>
          <th class="number">Calls</th>
          {#if isTimed}
            <th class="number time">Mean</th>
            <th class="number time spare">Total</th>
            <th class="number">Share</th>
            <td class="spare meter"></td>
          {/if}
          {#if isJudged}<th class={['verdict', { long: hasFindings }]}>
              {hasFindings ? 'What limits it' : 'Busiest unit'}
            </th>{/if}
        </tr>
      </thead>
      <tbody>
        {#each shown as one, rank (rank)}
          <tr>
            <td class="truncate">
              <button type="button" class="link truncate" title={one.name?.slice(0, 400)} onclick={() => open(one)}>
                {one.label}
              </button>
            </td>
            <td class="number figure">{formatExact(one.count)}</td>
            {#if isTimed}
              {@render length(one.time_ns && one.time_ns / one.count)}
              {@render length(one.time_ns, 'spare')}
              <td class="number figure" title={formatInFull(one.share && 100 * one.share, 'percent')}>
                {one.share === null ? '' : formatShare(one.share)}
              </td>
              <td class="spare">
                <Meter
                  share={one.share}
                  color={one.finding ? bottleneckColor(one.finding.bottleneck) : NEUTRAL_COLOR}
                />
              </td>
            {/if}
            {#if isJudged}
              <td class="truncate verdict" title={busiestUnit(one)}>
                {#if one.finding}
                  <Swatch color={bottleneckColor(one.finding.bottleneck)} />
                  {one.finding.title}
                {:else}
                  <span class="muted">{one.own_share === 0 ? 'Too brief for this period' : busiestUnit(one)}</span>
                {/if}
              </td>
            {/if}
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
  {#if others > 0}
    <button type="button" class="link small more" onclick={listAll}>
      and {formatExact(others)} more
    </button>
  {/if}
</Card>

<style>
  .frame {
    container-type: inline-size;
  }
  @container (width < 860px) {
    .spare {
      display: none;
    }
  }
  table {
    width: 100%;
    border-collapse: collapse;
    table-layout: fixed;
  }
  th,
  td {
    height: var(--row-height);
    padding: 0 6px;
    font-weight: 400;
    text-align: left;
  }
  tbody td {
    border-top: 1px solid var(--grid);
  }
  td button {
    display: block;
    max-width: 100%;
    line-height: var(--row-height);
  }
  .number {
    width: 56px;
    text-align: right;
  }
  .time {
    width: 76px;
  }
  .verdict {
    width: 170px;
    padding-left: 16px;
  }
  .long {
    width: min(44cqw, 340px);
  }
  .meter {
    width: max(96px, 50cqw - 400px);
  }
  .more {
    align-self: start;
    height: var(--row-height);
    padding: 0 6px;
  }
</style>
