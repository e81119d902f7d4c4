<script lang="ts">
  import { call } from '../../lib/backend';
  import { formatDuration } from '../../lib/format';
  import { asSentence } from '../../lib/problem';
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
  import TrendsCard from './TrendsCard.svelte';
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

  /** A card's figures are of the whole capture, so its links must not land in an earlier selection or filter. */
  function startAfresh({ target }: MouseEvent) {
    if (!(target as Element).closest('button')) return;
    tab.select(null);
    tab.filter = {};
    if (!tab.following) tab.fit();
  }
</script>

<div class="summary" role="region" aria-label="Summary">
  <Loaded query={answer}>
    {#snippet children({ analysis, work, frames })}
      {const [top] = $derived(work.names)}
      {const units = $derived(analysis?.speed_of_light ?? [])}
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
            {#if info.launched && !info.live}
              <CommandButton id="run-again-and-compare" small variant="normal">Run again and compare</CommandButton>
            {/if}
            <span class="grow"></span>
            {#if tab.isTrace}
              <p>
                This trace has times and no counters. To see what limits each kernel, add it to a capture of the same
                run.
              </p>
            {/if}
            {#if analysis?.next_step}<NextStep {tab} step={analysis.next_step} />{/if}
          </div>
        </header>
        {#if info.warnings.length > 0}
          <Notice tone="warning">
            {#each info.warnings.slice(0, WARNINGS_SHOWN) as { message }, at (at)}<p>{asSentence(message)}</p>{/each}
            {#if info.warnings.length > WARNINGS_SHOWN || info.unsettled.length > 0}
              <button type="button" class="link" onclick={() => showBottomPanel('capture')}>
                Show all about this file
              </button>
            {/if}
          </Notice>
        {/if}
        <div class="cards" onclickcapture={startAfresh}>
          {#if !frames && top}<div class="wide"><WorkCard {tab} {work} count={KERNELS_SHOWN} /></div>{/if}
          {#if frames}
            <FramesCard {tab} {frames} hitches={analysis?.hitches ?? []} causes={analysis?.hitch_causes ?? []} />
          {/if}
          {#if analysis && analysis.findings.length + analysis.remainder.length > 0}<CostsCard {tab} {analysis} />{/if}
          {#if units.length > 0}
            <div class="column">
              <Card title="Speed of light" note="each unit against its peak, while the GPU was busy">
                <SpeedOfLight {tab} {units} roomy />
              </Card>
              <PowerCard {tab} />
            </div>
          {/if}
          {#if frames && top}<WorkCard {tab} {work} count={PASSES_SHOWN} />{/if}
          {#if units.length === 0}<div class="wide"><PowerCard {tab} /></div>{/if}
        </div>
        <!-- A table of kernels has rows that are unlike each other, and so no trend. -->
        {#if !(isTable && top)}<div class="trends" onclickcapture={startAfresh}><TrendsCard {tab} /></div>{/if}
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
    display: flex;
    flex: 1 0 auto;
    flex-direction: column;
    gap: 10px;
    width: 100%;
    max-width: 1600px;
    margin: 0 auto;
    padding: clamp(12px, 2vh, 20px) 20px;
  }
  /* Wider cards would only part each name from its figure, so a large window gets larger ones. */
  @media (min-width: 2200px) and (min-height: 1200px) {
    .page {
      max-width: 1920px;
      zoom: 1.25;
    }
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
    display: flex;
    flex-wrap: wrap;
    gap: 10px;
  }
  .cards > :global(*) {
    flex: 1 1 max(540px, 40%);
    min-width: 0;
  }
  .cards > .wide {
    flex-basis: 100%;
  }
  .trends {
    display: flex;
    flex: 1 0 auto;
    max-height: 420px;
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
  :is(.cards, .wide, .trends):not(:has(:global(section))) {
    display: none;
  }
</style>
