<script lang="ts">
  import { call } from '../../lib/backend';
  import { asSentence } from '../../lib/problem';
  import { query } from '../../lib/query.svelte';
  import { openDialog, type CaptureTab } from '../../lib/state';
  import { attempt, Button, CommandButton, Icon, Loaded, Notice, Section } from '../../lib/widgets';
  import NoIntervals from '../selection/NoIntervals.svelte';
  import { canRecord, deviceLike, diagnose } from './diagnose';
  import FindingCard from './FindingCard.svelte';
  import { settingsFor } from '../../lib/state/analysis-settings';
  import ThresholdsDialog from './ThresholdsDialog.svelte';
  import TimeShares from './TimeShares.svelte';

  const { tab }: { tab: CaptureTab } = $props();

  const answer = query(() => call('analyze', { scope: tab.scope, settings: settingsFor(tab) }));
  const device = $derived(deviceLike(tab));
</script>

<div class="panel">
  <Loaded query={answer}>
    {#snippet children(analysis)}
      {#if !analysis}
        <NoIntervals {tab} />
      {:else}
        {const { findings, time_shares, ruled_out, not_measured } = $derived(analysis)}
        <div class="stack verdict">
          {#if time_shares.length > 1}<TimeShares shares={time_shares} />{/if}
          {#if analysis.too_little_work}
            <Notice>The GPU did too little work here to judge what limits it.</Notice>
          {:else if findings.length === 0}
            <Notice>
              {ruled_out.length > 0
                ? 'No bottleneck shows in what was measured.'
                : 'These counters cannot tell what limits the GPU.'}
            </Notice>
          {/if}
          {#if findings.length > 0}
            <ol class="stack" aria-label="Findings">
              {#each findings as finding, rank (finding.title)}
                <li><FindingCard {tab} {finding} leads={rank === 0} /></li>
              {/each}
            </ol>
          {/if}
        </div>
        {#if ruled_out.length > 0}
          <Section title="Ruled out">
            <ul class="cleared muted">
              {#each ruled_out as { name } (name)}<li class="row"><Icon name="check" size={11} />{name}</li>{/each}
            </ul>
          </Section>
        {/if}
        {#if not_measured.length > 0}
          <Section title="Not measured">
            <ul class="stack" aria-label="Rules not measured">
              {#each not_measured as { name, message, parameters: [parameter] } (name)}
                <li>
                  {name}
                  <p class="muted small">
                    {asSentence(message)}
                    {#if parameter}
                      <button
                        type="button"
                        class="link"
                        onclick={() => openDialog(ThresholdsDialog, { tab, parameter })}
                      >
                        Set it…
                      </button>
                    {/if}
                  </p>
                </li>
              {/each}
            </ul>
            {#if device && not_measured.some(({ sets }) => sets.length > 0)}
              <div>
                <Button icon="record" disabled={!canRecord()} onclick={() => attempt(() => diagnose(device.id))}>
                  Record all that the rules need
                </Button>
              </div>
            {/if}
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
  .cleared {
    display: flex;
    flex-wrap: wrap;
    gap: 2px 12px;
  }
  .cleared li {
    gap: 3px;
  }
</style>
