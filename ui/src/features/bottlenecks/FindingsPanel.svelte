<script lang="ts">
  import { call } from '../../lib/backend';
  import { formatCount } from '../../lib/format';
  import { query } from '../../lib/query.svelte';
  import type { CaptureTab } from '../../lib/state';
  import { settingsFor } from '../../lib/state/analysis-settings';
  import { CommandButton, Icon, Loaded, Notice, Section } from '../../lib/widgets';
  import NoIntervals from '../selection/NoIntervals.svelte';
  import FindingCard from './FindingCard.svelte';
  import NextStep from './NextStep.svelte';
  import SpeedOfLight from './SpeedOfLight.svelte';
  import TimeShares from './TimeShares.svelte';

  const { tab }: { tab: CaptureTab } = $props();

  const answer = query(() => call('analyze', { scope: tab.scope, settings: settingsFor(tab) }));
</script>

<div class="panel">
  <Loaded query={answer}>
    {#snippet children(analysis)}
      {#if !analysis}
        <NoIntervals {tab} />
      {:else}
        {const { findings, time_shares, speed_of_light, ruled_out, not_measured, next_step } = $derived(analysis)}
        <div class="stack verdict">
          {#if time_shares.length > 1}<TimeShares shares={time_shares} />{/if}
          {#if !findings[0]?.cost || analysis.too_little_work}<Notice>{analysis.verdict}</Notice>{/if}
          {#if findings.length > 0}
            <ol class="stack" aria-label="Findings">
              {#each findings as finding, rank (finding.title)}
                <li><FindingCard {tab} {finding} leads={rank === 0} /></li>
              {/each}
            </ol>
          {/if}
        </div>
        {#if speed_of_light.length > 0}
          <Section title="Speed of light"><SpeedOfLight {tab} units={speed_of_light} /></Section>
        {/if}
        {#if ruled_out.length > 0}
          <Section title="Ruled out">
            <ul class="cleared muted">
              {#each ruled_out as { name } (name)}<li class="row"><Icon name="check" size={11} />{name}</li>{/each}
            </ul>
          </Section>
        {/if}
        {#if not_measured.length > 0}
          <Section title={next_step ? 'Next step' : 'Not measured'}>
            {#if next_step}<NextStep {tab} step={next_step} />{/if}
            <details class="muted small">
              <summary>{formatCount(not_measured.length, 'rule')} could not be judged</summary>
              <ul aria-label="Rules not measured">
                {#each not_measured as { name, message } (name)}<li>{name}: {message}.</li>{/each}
              </ul>
            </details>
          </Section>
        {/if}
      {/if}
    {/snippet}
  </Loaded>
  <div class="footer"><CommandButton id="thresholds" variant="quiet" small>Thresholds…</CommandButton></div>
</div>

<style>
  .panel {
    overflow-wrap: anywhere;
  }
  .verdict {
    gap: 10px;
    padding: 12px 12px 2px;
  }
  .footer {
    padding: 8px 6px;
  }
  summary {
    cursor: pointer;
  }
  .cleared {
    display: flex;
    flex-wrap: wrap;
    gap: 2px 12px;
  }
  .cleared li {
    gap: 3px;
  }
</style>
