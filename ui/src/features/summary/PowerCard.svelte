<script lang="ts">
  import { call } from '../../lib/backend';
  import { formatInFull, formatValue } from '../../lib/format';
  import { query } from '../../lib/query.svelte';
  import type { CaptureTab } from '../../lib/state';
  import { showCounters } from '../bottlenecks/moments';
  import Card from './Card.svelte';
  import Figures, { type Figure } from './Figures.svelte';

  const { tab }: { tab: CaptureTab } = $props();

  const LABELS = new Map([
    ['GpuPower', 'Power'],
    ['CpuPackagePower', 'Package power'],
    ['GpuEnergy', 'Energy'],
    ['GpuTemperature', 'Temperature'],
    ['CpuPackageTemperature', 'Package temperature'],
    ['GpuActualFrequency', 'Frequency'],
    ['GpuThrottled', 'Throttled'],
  ]);

  const counters = $derived([...LABELS.keys()].filter((symbol) => tab.counters.has(symbol)));
  const answer = query(() =>
    counters.length > 0 ? call('summary', { scope: { capture: tab.info.id }, counters }) : null,
  );
  const figures = $derived(
    (answer.value?.counters ?? []).flatMap(({ symbol, value }): Figure[] => {
      if (value === null) return [];
      const unit = tab.counters.get(symbol)?.unit ?? '';
      const [label, text, inFull] = [LABELS.get(symbol) ?? symbol, formatValue(value, unit), formatInFull(value, unit)];
      const isAlarming = symbol === 'GpuThrottled' && value >= 1;
      return [{ label, text, inFull, isAlarming, open: () => showCounters(tab, [symbol]) }];
    }),
  );
</script>

{#if figures.length > 0}
  <Card title="Power and heat" note="over the whole capture"><Figures {figures} /></Card>
{/if}
