<script lang="ts">
  import type { CounterInfo } from '../../lib/backend';
  import { formatLevel, formatLevelInFull } from '../../lib/format';
  import type { CaptureTab } from '../../lib/state';
  import { Icon } from '../../lib/widgets';

  /** A counter's value over the selection (a count as a rate), which explains itself when clicked. */
  const { tab, counter }: { tab: CaptureTab; counter: CounterInfo } = $props();

  const summary = $derived(tab.values.get(counter.symbol));
  const text = $derived(formatLevel(tab.levelOf(counter), counter));
</script>

<button
  type="button"
  class={['row figure', { above: summary?.above_maximum }]}
  aria-label="{text}: explain {counter.name}"
  title="{formatLevelInFull(tab.levelOf(counter), counter)}&#10;{summary?.above_maximum
    ? 'Above the most that this counter should reach. '
    : ''}Click to explain"
  onclick={() => tab.explain(counter.symbol)}
>
  {#if summary?.above_maximum}<Icon name="warning" size={11} />{/if}{text}
</button>

<style>
  button {
    flex: none;
    gap: 3px;
    font-weight: 500;
  }
  button:hover {
    color: var(--accent);
    text-decoration: underline;
  }
  .above {
    color: var(--warning);
  }
</style>
