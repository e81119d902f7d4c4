<script lang="ts">
  import type { CounterInfo } from '../../lib/backend';
  import { briefUnit, formatLevel, formatLevelInFull } from '../../lib/format';
  import type { CaptureTab } from '../../lib/state';
  import { Icon } from '../../lib/widgets';

  interface Props {
    tab: CaptureTab;
    counter: CounterInfo;
    /** Stands for a unit that is a word. Empty where a label beside the figure says what is counted. */
    noun?: string;
  }

  /** A counter's value over the selection (a count as a rate), which explains itself when clicked. */
  const { tab, counter, noun }: Props = $props();

  const summary = $derived(tab.values.get(counter.symbol));
  const unit = $derived(noun === undefined ? counter.unit : briefUnit(counter.unit) || noun);
  const text = $derived(formatLevel(tab.levelOf(counter), { ...counter, unit }));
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
