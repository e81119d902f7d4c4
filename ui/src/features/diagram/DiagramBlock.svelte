<script lang="ts">
  import type { CounterInfo, CounterRole } from '../../lib/backend';
  import { formatValue } from '../../lib/format';
  import { clamp } from '../../lib/numbers';
  import { seriesColor } from '../../lib/palette';
  import type { CaptureTab } from '../../lib/state';
  import ValueButton from '../timeline/ValueButton.svelte';
  import type { Block, Ratio } from './model';

  const { tab, block, linked }: { tab: CaptureTab; block: Block; linked: boolean } = $props();

  type Measured = { counter?: CounterInfo; percent?: number | null; hint: string };

  const valueOf = (counter: CounterInfo) => tab.levelOf(counter) ?? NaN;

  function measure(source: CounterRole | Ratio): Measured | undefined {
    if (typeof source === 'string') {
      const counter = tab.counterInRole(source);
      return (
        counter && { counter, percent: counter.unit === 'percent' ? valueOf(counter) : undefined, hint: counter.name }
      );
    }
    const part = tab.counterInRole(source.part);
    const whole = source.whole.flatMap((role) => tab.counterInRole(role) ?? []);
    if (!part || whole.length < source.whole.length) return undefined;
    // Rates, because in a capture that rotates through sets each count covers only its own set's time.
    const share = valueOf(part) / whole.reduce((sum, counter) => sum + valueOf(counter), 0);
    const hint = `${source.rest ? '1 − ' : ''}${part.symbol} ÷ (${whole.map(({ symbol }) => symbol).join(' + ')})`;
    return { percent: Number.isFinite(share) ? 100 * (source.rest ? 1 - share : share) : null, hint };
  }

  const readings = $derived(
    block.readings.flatMap(([label, ...sources]) => {
      const measured = sources.map(measure).find(Boolean);
      return measured ? [{ label, ...measured }] : [];
    }),
  );
  const unmeasured = $derived(readings.length === 0 && !linked);
</script>

<section
  aria-label={block.title}
  class={{ unmeasured }}
  style:grid-area={block.area}
  style:--color={seriesColor(block.color)}
>
  <h3 class="truncate">{block.title}</h3>
  {#each readings as { label, counter, percent, hint } (label)}
    <div class="reading">
      <span class="muted truncate" title={hint}>{label}</span>
      {#if counter}<ValueButton {tab} {counter} noun="" />{:else}<span class="figure ratio">
          {formatValue(percent, 'percent')}
        </span>{/if}
      {#if percent !== undefined}<div class="meter"><div style:width="{clamp(percent || 0, 0, 100)}%"></div></div>{/if}
    </div>
  {/each}
  {#if unmeasured}<p class="truncate">Not in this set</p>{/if}
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    justify-content: center;
    min-width: 0;
    padding: 3px 8px 4px;
    border: 1px solid color-mix(in srgb, var(--color) 45%, var(--surface));
    border-radius: 6px;
    background: color-mix(in srgb, var(--color) 6%, var(--surface));
    font-size: 1em;
    line-height: 1.3;
  }
  .unmeasured {
    border: 1px dashed var(--border);
    background: none;
    color: var(--muted);
  }
  h3 {
    margin-bottom: 1px;
  }
  .reading {
    display: flex;
    flex-wrap: wrap;
    justify-content: space-between;
    column-gap: 4px;
  }
  .ratio {
    font-weight: 500;
  }
  .meter {
    width: 100%;
    height: 0.3em;
    margin: 1px 0 var(--meter-gap, 2px);
    border-radius: 2px;
    background: var(--pressed);
  }
  .meter div {
    height: 100%;
    border-radius: inherit;
    background: var(--color);
  }
</style>
