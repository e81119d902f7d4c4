<script lang="ts">
  import type { Finding } from '../../lib/backend';
  import { seriesColor } from '../../lib/palette';
  import type { CaptureTab } from '../../lib/state';
  import { Badge, Icon } from '../../lib/widgets';
  import { bottleneckColor } from '../../lib/bottleneck-colors';
  import EvidenceRow from './EvidenceRow.svelte';
  import { showEvidence } from './moments';

  const { tab, finding, leads }: { tab: CaptureTab; finding: Finding; leads: boolean } = $props();

  let toggled = $state<boolean>();
  const open = $derived(toggled ?? leads);
  const color = $derived(seriesColor(bottleneckColor(finding.bottleneck)));
</script>

<article data-bottleneck={finding.bottleneck} style:border-left-color={color}>
  <button type="button" class="head" aria-expanded={open} onclick={() => (toggled = !open)}>
    <span class="row title">
      <strong class="grow">{finding.title}</strong>
      <Icon name={open ? 'chevron-down' : 'chevron-right'} size={12} />
    </span>
    <span class="row facts muted small figure">
      <span class="cost">{finding.cost?.text ?? 'Beside the above'}</span>
      {#if finding.severity === 'note'}<Badge tone="accent">Not a problem</Badge>{/if}
    </span>
  </button>
  {#if open}
    <div class="stack body">
      {#if finding.part}
        {const part = $derived(finding.part)}
        <p class="muted small">
          The evidence is from one moment,
          <button type="button" class="link" title="Select that moment" onclick={() => showEvidence(tab, finding)}>
            at {tab.formatTime(part.from_ns, part.to_ns - part.from_ns)}
          </button>
        </p>
      {/if}
      <ul class="stack" aria-label="Evidence">
        {#each finding.evidence as evidence, at (at)}<li><EvidenceRow {tab} {evidence} {color} /></li>{/each}
      </ul>
      <h3 class="small">What to try</h3>
      <ul class="advice" aria-label="What to try">
        {#each finding.advice as advice (advice)}<li>{advice}</li>{/each}
      </ul>
    </div>
  {/if}
</article>

<style>
  article {
    border: 1px solid var(--border);
    border-left-width: 3px;
    border-radius: var(--radius);
    background: var(--surface);
  }
  .head {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 3px;
    width: 100%;
    padding: 7px 8px 7px 10px;
  }
  .head:hover {
    background: var(--hover);
  }
  .facts {
    flex-wrap: wrap;
    gap: 2px 8px;
  }
  .body {
    padding: 8px 10px 10px;
    border-top: 1px solid var(--grid);
  }
  h3 {
    margin: 2px 0 -5px;
  }
  .advice {
    display: grid;
    gap: 3px;
    padding-left: 14px;
    list-style: disc;
  }
  .advice li::marker {
    color: var(--faint);
  }
</style>
