<script lang="ts">
  import { call } from '../../lib/backend';
  import { formatDuration } from '../../lib/format';
  import { query } from '../../lib/query.svelte';
  import { showBottomPanel, type CaptureTab } from '../../lib/state';
  import { settingsFor } from '../../lib/state/analysis-settings';
  import { CommandButton, Loaded, Notice, SimulatedBadge } from '../../lib/widgets';
  import NextStep from '../bottlenecks/NextStep.svelte';
  import SpeedOfLight from '../bottlenecks/SpeedOfLight.svelte';
  import { fetchFrames } from '../frames/hitches.svelte';
  import Card from './Card.svelte';
  import CostsCard from './CostsCard.svelte';
  import FramesCard from './FramesCard.svelte';
  import PowerCard from './PowerCard.svelte';
  import WorkCard from './WorkCard.svelte';

  const { tab }: { tab: CaptureTab } = $props();

  const PASSES_SHOWN = 7;
  const KERNELS_SHOWN = 10;
  const WARNINGS_SHOWN = 2;

  /** It is of the whole capture, whatever is selected, and its parts come at once so that nothing jumps. */
  const answer = query(async () => {
    const asked = { scope: { capture: tab.info.id }, settings: settingsFor(tab) };
    const [analysis, work, [frames]] = await Promise.all([
      call('analyze', asked),
      call('work', asked),
      fetchFrames(tab, null),
    ]);
    return { analysis, work, frames };
  });
  const { info } = $derived(tab);
  const isTable = $derived(info.platform === 'table');
  const facts = $derived([info.device_name, info.sets.join(', '), tab.formatLength(info.duration_ns)].filter(Boolean));
</script>

<div class="summary" role="region" aria-label="Summary">
  <Loaded query={answer}>
    {#snippet children({ analysis, work, frames })}
      {const [top] = $derived(work.names)}
      <div class="page">
        <header>
          <h2>
            {#if analysis}
              {analysis.verdict}
            {:else if top?.time_ns}
              Most time is in {top.short_name}: {formatDuration(top.time_ns)}.
            {:else}
              Nothing has been measured yet.
            {/if}
          </h2>
          <div class="row about">
            <span class="muted truncate">{facts.join(' · ')}</span>
            {#if info.simulated}<SimulatedBadge />{/if}
            {#if isTable && analysis?.next_step?.action.kind !== 'name-gpu'}
              <CommandButton id="name-gpu" small variant="normal">Name the GPU…</CommandButton>
            {/if}
            <span class="grow"></span>
            {#if analysis?.next_step}<NextStep {tab} step={analysis.next_step} />{/if}
          </div>
        </header>
        {#if info.warnings.length > 0}
          <Notice tone="warning">
            {#each info.warnings.slice(0, WARNINGS_SHOWN) as { message }, at (at)}<p>{message}</p>{/each}
            {#if info.warnings.length > WARNINGS_SHOWN || info.unsettled.length > 0}
              <button type="button" class="link" onclick={() => showBottomPanel('capture')}>
                Show all about this file
              </button>
            {/if}
          </Notice>
        {/if}
        {#if !frames && top}<WorkCard {tab} {work} count={KERNELS_SHOWN} />{/if}
        <div class="cards">
          {#if frames}
            <FramesCard {tab} {frames} hitches={analysis?.hitches ?? []} causes={analysis?.hitch_causes ?? []} />
          {/if}
          {#if analysis && analysis.findings.length + analysis.remainder.length > 0}<CostsCard {tab} {analysis} />{/if}
          <div class="column">
            {#if analysis && analysis.speed_of_light.length > 0}
              <Card title="Speed of light" note="each unit against its peak, while the GPU was busy">
                <SpeedOfLight {tab} units={analysis.speed_of_light} roomy />
              </Card>
            {/if}
            <PowerCard {tab} />
          </div>
          {#if frames && top}<WorkCard {tab} {work} count={PASSES_SHOWN} />{/if}
        </div>
      </div>
    {/snippet}
  </Loaded>
</div>

<style>
  .summary {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    overflow-y: auto;
    background: var(--panel);
  }
  .page {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 10px;
    width: 100%;
    max-width: 1600px;
    margin: 0 auto;
    padding: clamp(12px, 2vh, 32px) 20px;
  }
  header {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 3px;
    padding: 0 2px;
  }
  h2 {
    font-size: 19px;
    line-height: 1.3;
    overflow-wrap: anywhere;
  }
  .cards {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 540px), 1fr));
    gap: 10px;
  }
  .about {
    flex-wrap: wrap;
    min-height: var(--control-height);
  }
  .column {
    display: flex;
    flex-direction: column;
    gap: 10px;
    min-width: 0;
  }
  .column:not(:has(:global(section))) {
    display: none;
  }
</style>
