<script lang="ts">
  import type { Finding, FindingPart } from '../../lib/backend';
  import { formatShare } from '../../lib/format';
  import { seriesColor } from '../../lib/palette';
  import { lengthOf, rangeBetween, scaled } from '../../lib/range';
  import type { CaptureTab } from '../../lib/state';
  import { Badge, Icon } from '../../lib/widgets';
  import { bottleneckColor } from '../../lib/bottleneck-colors';
  import EvidenceRow from './EvidenceRow.svelte';

  const { tab, finding, leads }: { tab: CaptureTab; finding: Finding; leads: boolean } = $props();

  const SEVERITIES = {
    high: { tone: 'danger', label: 'High severity' },
    medium: { tone: 'warning', label: 'Medium severity' },
    low: { tone: 'neutral', label: 'Low severity' },
    note: { tone: 'accent', label: 'Not a problem' },
  } as const;
  /** How many times its own length is shown around an example. */
  const SURROUNDINGS = 40;

  let toggled = $state<boolean>();
  const open = $derived(toggled ?? leads);
  const severity = $derived(SEVERITIES[finding.severity]);
  const color = $derived(seriesColor(bottleneckColor(finding.bottleneck)));

  function showExample({ from_ns, to_ns }: FindingPart) {
    const range = rangeBetween(from_ns, to_ns);
    tab.select(range);
    tab.window = scaled(range, Math.min(SURROUNDINGS, Math.max(1, lengthOf(tab.window) / lengthOf(range))));
  }
</script>

<article data-bottleneck={finding.bottleneck} style:border-left-color={color}>
  <button type="button" class="head" aria-expanded={open} onclick={() => (toggled = !open)}>
    <span class="row title">
      <strong class="grow">{finding.title}</strong>
      <Icon name={open ? 'chevron-down' : 'chevron-right'} size={12} />
    </span>
    <span class="row facts muted small figure">
      <Badge tone={severity.tone}>{severity.label}</Badge>
      <span title="A weight for ranking, from 0 to 1. It is not a probability.">
        Confidence {finding.confidence.toFixed(2)}
      </span>
      {#if finding.part}<span>{formatShare(finding.part.share)} of the time</span>{/if}
    </span>
  </button>
  {#if open}
    <div class="stack body">
      {#if finding.part}
        {const part = $derived(finding.part)}
        <p class="muted small">
          The evidence is from one moment,
          <button type="button" class="link" title="Select that moment" onclick={() => showExample(part)}>
            at {tab.formatTime(part.from_ns, part.to_ns - part.from_ns)}
          </button>
        </p>
      {/if}
      <ul class="stack" aria-label="Evidence">
        {#each finding.evidence as evidence (evidence.role)}<li><EvidenceRow {tab} {evidence} {color} /></li>{/each}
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
