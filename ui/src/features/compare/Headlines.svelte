<script lang="ts">
  import type { CompareResult } from '../../lib/backend';
  import { Swatch } from '../../lib/widgets';
  import { colorOfSide, sides } from './sides.svelte';
  import { withMinus } from './text';

  const { results }: { results: CompareResult[] } = $props();

  const isAlone = $derived(results.length === 1);
</script>

<div class="grow" aria-live="polite">
  {#each results as { comparison: { headline }, outline }, index (index)}
    {const [word, ...rest] = $derived(withMinus(headline.sentence).split(' '))}
    <h2 class={['row', { alone: isAlone }]}>
      {#if !isAlone}
        <Swatch color={colorOfSide(sides.compared[index + 1]?.index ?? 0)} />
        <span class="muted">{sides.letterAt(index + 1)}:</span>
      {/if}
      <span><span class={headline.outcome}>{word}</span> {rest.join(' ')}</span>
    </h2>
    {#if isAlone}<p class="muted">{outline.detail}</p>{/if}
  {/each}
</div>

<style>
  h2 {
    font-size: var(--text-large);
  }
  .alone {
    font-size: 20px;
    letter-spacing: -0.01em;
    line-height: 1.3;
  }
  .slower {
    color: var(--higher);
  }
  .faster {
    color: var(--lower);
  }
</style>
