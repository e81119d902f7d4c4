<script lang="ts">
  import type { Analysis, Cost } from '../../lib/backend';
  import { bottleneckColor } from '../../lib/bottleneck-colors';
  import { formatInFull, formatShare } from '../../lib/format';
  import { NEUTRAL_COLOR } from '../../lib/palette';
  import { showInspectorPanel, type CaptureTab } from '../../lib/state';
  import { Meter } from '../../lib/widgets';
  import { showEvidence } from '../bottlenecks/moments';
  import Card from './Card.svelte';

  const { tab, analysis }: { tab: CaptureTab; analysis: Analysis } = $props();

  /** Advice on less of the time than this is not what to try first. */
  const LEAST_ADVISED = 0.05;

  const lines = $derived([
    ...analysis.findings.map((finding) => ({ ...finding, isRest: false, open: () => showEvidence(tab, finding) })),
    ...analysis.remainder.map((rest) => ({ ...rest, isRest: true, open: () => showInspectorPanel('findings') })),
  ]);
  const isPerFrame = $derived(lines.some(({ cost }) => cost?.frame_ns));
  const brief = ({ frame_ns, share }: Cost) => (frame_ns ? `${(frame_ns / 1e6).toFixed(1)} ms` : formatShare(share));
  const inFull = ({ frame_ns, share }: Cost) =>
    frame_ns ? formatInFull(frame_ns, 'ns') : formatInFull(100 * share, 'percent');
  const advice = $derived(analysis.findings.find(({ cost }) => cost && cost.share >= LEAST_ADVISED)?.advice[0]);
</script>

<Card title="Where the time goes" note={isPerFrame ? 'in the average frame' : undefined}>
  <ol>
    {#each lines as { title, bottleneck, cost, isRest, open } (title)}
      <li>
        <button type="button" class={{ muted: isRest || !cost }} title={cost?.text} onclick={open}>
          <span class="truncate">{title}</span>
          {#if cost}
            <Meter share={cost.share} color={bottleneck ? bottleneckColor(bottleneck) : NEUTRAL_COLOR} />
            <strong class="figure" title={inFull(cost)}>{brief(cost)}</strong>
          {:else}
            <span class="small">beside the above</span>
          {/if}
        </button>
      </li>
    {/each}
  </ol>
  {#if advice}<p><strong>Try first:</strong> {advice}</p>{/if}
</Card>

<style>
  button {
    display: grid;
    grid-template-columns: minmax(0, 320px) minmax(60px, 1fr) 52px;
    align-items: center;
    gap: 8px;
    width: 100%;
    height: var(--row-height);
    padding: 0 6px;
    border-radius: var(--radius);
  }
  button:hover {
    background: var(--hover);
  }
  button strong {
    text-align: right;
  }
  p {
    margin: 6px 6px 0;
    padding-top: 7px;
    border-top: 1px solid var(--grid);
  }
</style>
