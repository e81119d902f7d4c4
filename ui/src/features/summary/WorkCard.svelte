<script lang="ts">
  import type { Work, WorkVerdict } from '../../lib/backend';
  import { bottleneckColor } from '../../lib/bottleneck-colors';
  import { zonesNamed } from '../../lib/filter';
  import { formatDuration, formatExact, formatShare } from '../../lib/format';
  import { scaled } from '../../lib/range';
  import { showBottomPanel, showInspectorPanel, type CaptureTab } from '../../lib/state';
  import { Swatch } from '../../lib/widgets';
  import Card from './Card.svelte';

  const { tab, work, count }: { tab: CaptureTab; work: Work; count: number } = $props();

  /** How many times its own length a call gets of the view. */
  const SURROUNDINGS = 5;

  const shown = $derived(work.names.slice(0, count));
  const others = $derived(work.others + work.names.length - shown.length);
  const areKernels = $derived(work.names.filter(({ kind }) => kind === 'kernel').length > work.names.length / 2);
  const isJudged = $derived(shown.some(({ speed_of_light, finding }) => finding || speed_of_light.length > 0));

  function busiestUnit({ speed_of_light }: WorkVerdict): string {
    const [unit] = speed_of_light.toSorted((a, b) => (b.share ?? -1) - (a.share ?? -1));
    return unit?.share == null ? '' : `${unit.name} at ${formatShare(unit.share)}`;
  }

  function open({ name, longest, own_share }: WorkVerdict) {
    tab.select(null);
    tab.filter = name !== null && own_share > 0 ? zonesNamed(name) : {};
    tab.window = scaled({ ...longest, end_ns: Math.max(longest.end_ns, longest.start_ns + 1) }, SURROUNDINGS);
    if (!tab.isTrace) showInspectorPanel('findings');
  }
</script>

<Card title={areKernels ? 'Costliest kernels' : 'Costliest passes'}>
  <table>
    <thead class="muted small">
      <tr>
        <th class="name">Name</th>
        <th class="number">Calls</th>
        <th class="number time">Time</th>
        <th class="number">Share</th>
        {#if isJudged}<th class="verdict">What limits it</th>{/if}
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
          <td class="number figure">{one.time_ns === null ? '' : formatDuration(one.time_ns)}</td>
          <td class="number figure">{one.share === null ? '' : formatShare(one.share)}</td>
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
  {#if others > 0}
    <button type="button" class="link small more" onclick={() => showBottomPanel('contexts')}>
      and {formatExact(others)} more
    </button>
  {/if}
</Card>

<style>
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
  td {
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
    width: 44%;
    padding-left: 16px;
  }
  .more {
    align-self: start;
    height: var(--row-height);
    padding: 0 6px;
  }
</style>
