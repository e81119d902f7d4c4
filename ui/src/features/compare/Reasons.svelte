<script lang="ts">
  import type { CompareResult } from '../../lib/backend';
  import { Swatch } from '../../lib/widgets';
  import OutlineTable from './OutlineTable.svelte';
  import { choices, colorOfSide, sides, titleOf } from './sides.svelte';
  import { withMinus } from './text';

  /** `position` is the candidate's among the compared sides. */
  const { result, position }: { result: CompareResult; position: number } = $props();

  const { comparison, outline, descriptions } = $derived(result);
  const compared = $derived([
    { index: 0, name: comparison.baseline.name, description: descriptions[0] },
    { index: sides.compared[position]?.index ?? 1, name: comparison.candidate.name, description: descriptions[1] },
  ]);
</script>

<article aria-label="Why, for {titleOf(compared[1]?.index ?? 1)}">
  {#if sides.compared.length > 2}
    <div>
      <h2>{sides.letterAt(position)}: {withMinus(result.headline)}</h2>
      <p class="muted">{outline.detail}</p>
    </div>
  {/if}
  <dl>
    {#each compared as { index, name, description }, at (at)}
      <dt class="row"><Swatch color={colorOfSide(index)} />{titleOf(index)}</dt>
      <dd>{name} <span class="muted">· {description}</span></dd>
    {/each}
  </dl>

  {#each outline.sections as section (section.topic)}
    <section>
      <h3>{section.title}</h3>
      <OutlineTable {section} />
    </section>
  {/each}

  <div class="stack">
    {#each outline.folded.filter(({ topic }) => topic !== 'counters') as section (section.topic)}
      <details>
        <summary>{section.title}</summary>
        <OutlineTable {section} />
      </details>
    {/each}
    {#if outline.tally}
      <p class="muted">
        {outline.tally}
        <button type="button" class="link" onclick={() => (choices.view = 'counters')}>Show them all</button>
      </p>
    {/if}
  </div>
</article>

<style>
  article {
    display: flex;
    flex-direction: column;
    gap: 16px;
    max-width: 1200px;
    padding: 12px 16px 16px;
  }
  dl {
    display: grid;
    grid-template-columns: max-content 1fr;
    gap: 2px 12px;
    align-items: start;
    overflow-wrap: anywhere;
  }
  dt {
    font-weight: 500;
  }
  h2 {
    font-size: 16px;
  }
  h3 {
    font-size: var(--text-large);
  }
  summary {
    width: fit-content;
    color: var(--muted);
    cursor: pointer;
  }
</style>
