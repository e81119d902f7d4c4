<script lang="ts">
  import type { UnitLoad } from '../../lib/backend';
  import { bottleneckColor } from '../../lib/bottleneck-colors';
  import { formatInFull, formatShare, formatValue, trimZeros, UNKNOWN } from '../../lib/format';
  import type { CaptureTab } from '../../lib/state';
  import { Meter } from '../../lib/widgets';
  import { showCounters } from './moments';

  const { tab, units, roomy = false }: { tab: CaptureTab; units: UnitLoad[]; roomy?: boolean } = $props();

  /** A sum over hardware units can have dozens of counters. */
  const MAX_COUNTERS = 4;

  function rateOf({ value, peak, unit, parameter, source }: UnitLoad): string {
    if (!parameter) return '';
    const noun = /^peak_(\w+)_per_clock$/.exec(parameter)?.[1];
    const each = noun ? ` ${noun} a clock` : '';
    if (peak === null) return `${formatValue(value, unit)}${each}, peak unknown`;
    const about = source.startsWith('an estimate') ? 'about ' : '';
    return `${formatValue(value, unit)} of ${about}${trimZeros(formatValue(peak, unit))}${each}`;
  }
</script>

<ul class={{ roomy }} aria-label="Speed of light">
  {#each units as unit (unit.name)}
    <li>
      <button
        type="button"
        title="{unit.label}: {formatInFull(unit.value, unit.unit)}&#10;Peak: {unit.source}."
        onclick={() => showCounters(tab, unit.counters.slice(0, MAX_COUNTERS))}
      >
        <span class="truncate">{unit.name}</span>
        <Meter share={unit.share} color={bottleneckColor(unit.bottleneck)} />
        <strong class="figure">{unit.share === null ? UNKNOWN : formatShare(unit.share)}</strong>
        {#if roomy}<span class="muted small truncate figure">{rateOf(unit) || unit.label}</span>{/if}
      </button>
    </li>
  {/each}
</ul>

<style>
  button {
    display: grid;
    grid-template-columns: 96px minmax(40px, 1fr) 40px;
    align-items: center;
    gap: 8px;
    width: 100%;
    height: var(--row-height);
    border-radius: var(--radius);
  }
  .roomy button {
    grid-template-columns: 104px minmax(60px, 1fr) 40px minmax(0, 220px);
    padding: 0 6px;
  }
  .roomy .muted {
    padding-left: 8px;
  }
  button:hover {
    background: var(--hover);
  }
  strong {
    text-align: right;
  }
</style>
