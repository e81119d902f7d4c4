<script lang="ts">
  import { call, type CounterInfo, type FramesOfTrack } from '../../lib/backend';
  import { formatInFull, formatValue } from '../../lib/format';
  import { query } from '../../lib/query.svelte';
  import { lengthOf } from '../../lib/range';
  import type { CaptureTab } from '../../lib/state';
  import { DataTable, Loaded, type Column } from '../../lib/widgets';

  const { tab, frames }: { tab: CaptureTab; frames: FramesOfTrack } = $props();

  type Row = { counter: CounterInfo; perFrame: number | null };

  /** From rates, so that a set which took turns stands for the time between them too. */
  const rows = query(async (): Promise<Row[]> => {
    const { extent, count } = frames;
    const counts = [...tab.counters.values()].filter(({ is_count }) => is_count);
    const isShown = ({ symbol }: CounterInfo) => Number(!!tab.tracks.trackOf(symbol));
    counts.sort((a, b) => isShown(b) - isShown(a));
    const scope = { capture: tab.id, from_ns: extent.start_ns, to_ns: extent.end_ns };
    const rates = new Map((await call('summary', { scope })).counters.map((it) => [it.symbol, it.per_second]));
    return counts.map((counter) => {
      const perSecond = rates.get(counter.symbol) ?? null;
      return { counter, perFrame: perSecond && (perSecond * lengthOf(extent)) / 1e9 / count };
    });
  });

  const columns: Column<Row>[] = [
    { id: 'name', title: 'Counter', width: 'minmax(120px, 1fr)', value: ({ counter }) => counter.name },
    {
      id: 'count',
      title: 'Per frame',
      hint: 'All that the GPU counted during these frames, whoever caused it, over their number',
      width: '128px',
      numeric: true,
      value: ({ perFrame }) => perFrame,
      text: ({ perFrame, counter }) => formatValue(perFrame, counter.unit),
      inFull: ({ perFrame, counter }) => formatInFull(perFrame, counter.unit),
    },
  ];
</script>

<Loaded query={rows}>
  {#snippet children(rows)}
    <DataTable label="Counts per frame" {rows} {columns} key={({ counter }) => counter.symbol} />
  {/snippet}
</Loaded>
