<script lang="ts">
  import { call, fetchSeries } from '../../lib/backend';
  import { formatLevel, formatLevelInFull } from '../../lib/format';
  import { query } from '../../lib/query.svelte';
  import { shortName } from '../../lib/roles';
  import type { CaptureTab } from '../../lib/state';
  import { showCounters } from '../bottlenecks/moments';
  import Sparkline from '../selection/Sparkline.svelte';
  import Card from './Card.svelte';

  const { tab }: { tab: CaptureTab } = $props();

  const BUCKETS = 64;
  const MAX_SHOWN = 12;
  const SENSORS = ['GpuThrottled', 'GpuPower', 'GpuTemperature'];

  /** The usual tracks, the sensors and then the busiest clients, less those that stayed at zero. */
  const trends = query(async () => {
    const symbols = new Set([...tab.info.presentation.usual_tracks.flatMap(({ counters }) => counters), ...SENSORS]);
    for (const { symbol, process } of tab.counters.values()) if (process) symbols.add(symbol);
    const counters = [...symbols].flatMap((symbol) => tab.counters.get(symbol) ?? []);
    if (counters.length === 0 || tab.info.duration_ns === 0) return [];
    const asked = { scope: { capture: tab.id }, counters: counters.map(({ symbol }) => symbol) };
    const [summary, allSeries] = await Promise.all([
      call('summary', asked),
      fetchSeries({ ...asked, buckets: BUCKETS }),
    ]);
    const all = counters.flatMap((counter, at) => {
      const level = summary.counters[at]?.[counter.is_count ? 'per_second' : 'value'];
      const value = allSeries[at]?.value;
      // Filled from zero: at this width, a band of extremes would make a unit that is seldom busy look full.
      return level && value ? [{ counter, level, series: { value, min: value.map(() => 0), max: value } }] : [];
    });
    const clients = all.filter(({ counter }) => counter.process).sort((a, b) => b.level - a.level);
    return [...all.filter(({ counter }) => !counter.process), ...clients].slice(0, MAX_SHOWN);
  });
</script>

{#if trends.value?.length}
  <Card title="Over time" note="from start to end, with the overall value">
    <ul>
      {#each trends.value as { counter, level, series } (counter.symbol)}
        <li>
          <button
            type="button"
            title="{counter.name}: {formatLevelInFull(level, counter)} overall"
            onclick={() => showCounters(tab, [counter.symbol])}
          >
            <span class="truncate">{shortName(counter.name)}</span>
            <strong class="figure">{formatLevel(level, counter)}</strong>
            <span class="plot">
              <Sparkline {series} color={tab.tracks.colorOf(counter)} isPercent={counter.unit === 'percent'} />
            </span>
          </button>
        </li>
      {/each}
    </ul>
  </Card>
{/if}

<style>
  ul {
    display: grid;
    flex: 1;
    grid-auto-rows: 1fr;
    grid-template-columns: repeat(auto-fill, minmax(max(220px, 23%), 1fr));
    gap: 0 10px;
  }
  button {
    display: grid;
    grid-template: auto minmax(40px, 1fr) / minmax(0, 1fr) auto;
    gap: 2px 8px;
    width: 100%;
    height: 100%;
    padding: 4px 6px 6px;
    border-radius: var(--radius);
  }
  button:hover {
    background: var(--hover);
  }
  .plot {
    position: relative;
    grid-column: span 2;
    background: var(--panel);
  }
  .plot :global(svg) {
    position: absolute;
    height: 100%;
  }
</style>
