<script lang="ts">
  import { listZones, type Fact } from '../../lib/backend';
  import { query } from '../../lib/query.svelte';
  import { lengthOf, scaled } from '../../lib/range';
  import type { CaptureTab } from '../../lib/state';
  import { Facts, Notice, Prose, Section } from '../../lib/widgets';
  import UnsettledColumns from './UnsettledColumns.svelte';

  const { tab }: { tab: CaptureTab } = $props();

  const GAPS_LISTED = 20;

  const { warnings, facts, variables, location, simulated, unsettled } = $derived(tab.info);
  const found = query(() => (tab.hasZoneTrack('gaps') ? listZones(tab.id, 'gaps') : null));
  const gaps = $derived(found.value ?? []);
  const unlisted = $derived(gaps.slice(GAPS_LISTED).reduce((sum, { count }) => sum + count, 0));
  const pairs = (facts: Fact[]) => facts.map(({ name, value }) => [name, value] as const);
</script>

<div class="columns">
  {#if warnings.length + gaps.length > 0 || simulated}
    <div>
      <Section title="Warnings">
        {#if simulated}<Notice tone="warning">These values come from the simulator. No GPU was measured.</Notice>{/if}
        {#each warnings as { message }, index (index)}<Notice tone="warning"><Prose text={message} /></Notice>{/each}
        <ul>
          {#each gaps.slice(0, GAPS_LISTED) as gap (gap.start_ns)}
            <li>
              <button type="button" class="link figure" onclick={() => tab.zoomTo(scaled(gap, 4))}>
                {gap.count > 1 ? `${gap.count} gaps within` : 'Gap of'}
                {tab.formatLength(lengthOf(gap))} at {tab.formatTime(gap.start_ns, 1e6)}
              </button>
            </li>
          {/each}
          {#if unlisted > 0}<li class="muted">and {unlisted} more</li>{/if}
        </ul>
      </Section>
    </div>
  {/if}
  {#if unsettled.length > 0}
    <div><Section title="Count or level?"><UnsettledColumns columns={unsettled} /></Section></div>
  {/if}
  <div><Section title="Capture and device"><Facts facts={[['File', location], ...pairs(facts)]} /></Section></div>
  {#if variables.length > 0}
    <div><Section title="Device variables"><Facts facts={pairs(variables)} /></Section></div>
  {/if}
</div>

<style>
  .columns {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(280px, 1fr));
    max-width: 1500px;
  }
</style>
