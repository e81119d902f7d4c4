<script lang="ts">
  import { call, type AnalysisParameter, type Context } from '../../lib/backend';
  import { formatShare, formatValue, UNKNOWN } from '../../lib/format';
  import { seriesColor } from '../../lib/palette';
  import { query } from '../../lib/query.svelte';
  import { openDialog, showBottomPanel, type CaptureTab } from '../../lib/state';
  import { attempt, Button, CommandButton, DataTable, EmptyState, Loaded, type Column } from '../../lib/widgets';
  import NoIntervals from '../selection/NoIntervals.svelte';
  import { canRecord, deviceLike, diagnose } from './diagnose';
  import { formatFlops, type NamedPoint } from './roofline';
  import RooflineChart from './RooflineChart.svelte';
  import { settingsFor } from '../../lib/state/analysis-settings';
  import ThresholdsDialog from './ThresholdsDialog.svelte';

  const { tab }: { tab: CaptureTab } = $props();

  let selected = $state<string | number | null>(null);

  const answer = query(() => call('roofline', { scope: tab.scope, settings: settingsFor(tab) }));
  const device = $derived(deviceLike(tab));
  const points = $derived.by((): NamedPoint[] => {
    const { total, points = [] } = answer.value ?? {};
    const each = points.map((point) => {
      const context = point.context as Context;
      const [name, color] = [tab.contextLabel(context), seriesColor(tab.contextColor(context))];
      return { ...point, key: `context ${context}`, name, color };
    });
    const name = tab.selection ? 'Selection' : 'Whole capture';
    return total ? [{ ...total, key: 'total', name, color: 'var(--text)' }, ...each] : each;
  });

  const columns: Column<NamedPoint>[] = [
    { id: 'name', title: 'Work', width: 'minmax(110px, 1fr)', value: (point) => point.name, cell: nameCell },
    {
      id: 'intensity',
      title: 'FLOP/byte',
      width: '84px',
      numeric: true,
      value: (point) => point.flops_per_byte,
      text: (point) => formatValue(point.flops_per_byte, ''),
    },
    {
      id: 'rate',
      title: 'Arithmetic',
      width: '108px',
      numeric: true,
      value: (point) => point.gflops,
      text: (point) => formatFlops(point.gflops),
    },
    {
      id: 'share',
      title: 'Of the roof',
      width: '88px',
      numeric: true,
      value: (point) => point.share_of_roof,
      text: ({ share_of_roof }) => (share_of_roof === null ? UNKNOWN : formatShare(share_of_roof)),
    },
  ];

  async function record(device: string, set: string) {
    await diagnose(device, [set]);
    showBottomPanel('roofline');
  }
</script>

{#snippet nameCell({ name, color, roof }: NamedPoint)}
  <span class="row" title="{name} ({roof})">
    <span class="dot" style:background={color}></span><span class="truncate">{name}</span>
  </span>
{/snippet}

{#snippet ceiling(
  title: string,
  { name: parameter, value, source }: AnalysisParameter,
  format: (value: number) => string,
)}
  <p>
    <strong>{title}</strong>
    <button
      type="button"
      class="link figure"
      title="Change {parameter}"
      onclick={() => openDialog(ThresholdsDialog, { tab, parameter })}
    >
      {value === null ? 'Enter it…' : format(value)}
    </button>
    <span class="muted">{value === null ? '· unknown for this GPU' : `· ${source}`}</span>
  </p>
{/snippet}

<Loaded query={answer}>
  {#snippet children(roofline)}
    {#if !roofline}
      <NoIntervals {tab} />
    {:else if roofline.not_measured}
      {const [set] = $derived(roofline.sets)}
      <EmptyState
        icon="chart"
        title="No roofline for this capture"
        reason="It needs operations, bytes and time: {roofline.not_measured}."
      >
        {#if device && set}
          <Button icon="record" disabled={!canRecord()} onclick={() => attempt(() => record(device.id, set))}>
            Record {set}
          </Button>
        {:else if !tab.info.has_raw_reports}
          <CommandButton id="name-gpu">Name the GPU…</CommandButton>
          <CommandButton id="thresholds">Set parameters…</CommandButton>
        {/if}
      </EmptyState>
    {:else if points.length === 0}
      <EmptyState icon="chart" title="Nothing to plot" reason="No arithmetic or no memory traffic was measured here." />
    {:else}
      <div class="roofline">
        <RooflineChart
          {points}
          roofs={[{ name: 'Vector FP32', peak: roofline.peak_gflops }, ...roofline.matrix_roofs]}
          peakGbps={roofline.peak_memory_gbps.value}
          bind:selected
        />
        <div class="fill side">
          <DataTable label="Roofline points" rows={points} {columns} key={(point) => point.key} bind:selected />
          <div class="sources small">
            {@render ceiling('Arithmetic ceiling', roofline.peak_gflops, formatFlops)}
            {#each roofline.matrix_roofs as { name, peak } (name)}{@render ceiling(name, peak, formatFlops)}{/each}
            {@render ceiling('Memory ceiling', roofline.peak_memory_gbps, (value) => formatValue(value, 'gbps'))}
            <p class="muted">{roofline.method}</p>
          </div>
        </div>
      </div>
    {/if}
  {/snippet}
</Loaded>

<style>
  .roofline {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / minmax(240px, 1fr) minmax(0, 480px);
    height: 100%;
    min-height: 0;
  }
  .side {
    border-left: 1px solid var(--grid);
  }
  .sources {
    flex: none;
    max-height: 50%;
    padding: 5px 10px;
    overflow-y: auto;
    border-top: 1px solid var(--grid);
  }
  .dot {
    flex: none;
    width: 8px;
    height: 8px;
    border-radius: 50%;
  }
</style>
