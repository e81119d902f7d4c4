<script lang="ts">
  import type { TimeRange } from '../../lib/backend';
  import type { CaptureTab } from '../../lib/state';
  import { exactTime, readTime } from '../../lib/typed-numbers';
  import { reportError } from '../../lib/widgets';

  const { tab, selection }: { tab: CaptureTab; selection: TimeRange } = $props();

  const shown = (edge: keyof TimeRange) => exactTime(selection[edge], selection.end_ns);

  /** An edge that passes the other sends that one to the end of the capture, since it is about to be typed too. */
  function move(edge: keyof TimeRange, ns: number) {
    const { start_ns, end_ns } = selection;
    if (edge === 'start_ns' ? ns >= tab.durationNs : ns === 0) {
      reportError(`That leaves nothing to select. The capture runs from 0 to ${exactTime(tab.durationNs)}.`);
    } else if (edge === 'start_ns') tab.select({ start_ns: ns, end_ns: ns < end_ns ? end_ns : tab.durationNs });
    else tab.select({ start_ns: ns > start_ns ? start_ns : 0, end_ns: ns });
  }

  function take(edge: keyof TimeRange, input: HTMLInputElement) {
    const ns = readTime(input.value, shown(edge));
    if (typeof ns === 'string') reportError(ns);
    else move(edge, ns);
    input.value = shown(edge);
  }
</script>

{#snippet field(edge: keyof TimeRange, label: string)}
  <input
    id="selection-{edge}"
    aria-label={label}
    title="{label}. Type a time such as 1.5ms"
    autocomplete="off"
    spellcheck="false"
    value={shown(edge)}
    style:width="{Math.max(7, shown(edge).length) + 1}ch"
    onfocus={({ currentTarget }) => currentTarget.select()}
    onchange={({ currentTarget }) => take(edge, currentTarget)}
  />
{/snippet}

<span class="times">
  {@render field('start_ns', 'Start of the selection')} to {@render field('end_ns', 'End of the selection')}
</span>

<style>
  .times {
    display: flex;
    align-items: center;
    gap: 4px;
    min-width: 0;
  }
  input {
    min-width: 0;
    padding: 0;
    border: 0;
    border-radius: 3px;
    background: var(--hover);
    color: var(--text);
    text-align: center;
  }
</style>
