<script lang="ts">
  import type { CounterChange } from '../../lib/backend';
  import { clamp } from '../../lib/numbers';
  import { toneOf, verdictText } from './text';

  /** The bar spans `scale` percent to each side of no change. */
  const { change, scale }: { change: CounterChange; scale: number } = $props();

  const place = (percent: number) => 50 + 50 * clamp(percent / scale, -1, 1);
  const percent = $derived(change.change_percent ?? Math.sign(change.candidate) * Infinity);
  const at = $derived(place(percent));
</script>

<div
  class="bar-area"
  role="img"
  aria-label={verdictText(change)}
  title={verdictText(change)}
  style:color={toneOf(change)}
>
  <div class="zero"></div>
  {#if change.stands_out}
    <div class="reach" style:left="{Math.min(50, at)}%" style:right="{100 - Math.max(50, at)}%"></div>
  {/if}
  {#if change.interval_percent}
    {const [low, high] = $derived(change.interval_percent)}
    <div class="interval" style:left="{place(low)}%" style:right="{100 - place(high)}%"></div>
  {/if}
  <div
    class={['point', { above: Math.round(percent) > scale, below: Math.round(percent) < -scale }]}
    style:left="{at}%"
  ></div>
</div>

<style>
  .bar-area {
    position: relative;
    flex: 1;
    height: var(--row-height);
    margin-inline: 5px;
  }
  .bar-area > div {
    position: absolute;
  }
  .zero {
    inset-block: 0;
    left: 50%;
    border-left: 1px solid var(--border);
  }
  .reach {
    inset-block: 6px;
    background: currentColor;
    opacity: 0.18;
  }
  .interval {
    inset-block: 11px;
    background: currentColor;
  }
  .point {
    top: 9px;
    width: 6px;
    height: 6px;
    margin-left: -3px;
    border-radius: 50%;
    background: currentColor;
  }
  /* Past the end of the scale. */
  .above,
  .below {
    top: 7px;
    height: 10px;
    border-radius: 0;
    clip-path: polygon(0 0, 100% 50%, 0 100%);
  }
  .below {
    scale: -1 1;
  }
</style>
