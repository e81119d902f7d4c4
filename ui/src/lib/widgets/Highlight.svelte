<script lang="ts">
  /** `hits` are the indexes of the letters that a search matched. */
  const { text, hits = [] }: { text: string; hits?: readonly number[] } = $props();

  const runs = $derived.by(() => {
    const runs: { text: string; hit: boolean }[] = [];
    for (const [index, letter] of text.split('').entries()) {
      const hit = hits.includes(index);
      const last = runs.at(-1);
      if (last?.hit === hit) last.text += letter;
      else runs.push({ text: letter, hit });
    }
    return runs;
  });
</script>

{#each runs as run, index (index)}{#if run.hit}<mark>{run.text}</mark>{:else}{run.text}{/if}{/each}
