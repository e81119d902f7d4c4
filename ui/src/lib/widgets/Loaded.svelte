<script lang="ts" generics="Result">
  import type { Snippet } from 'svelte';
  import type { Query } from '../query.svelte';
  import EmptyState from './EmptyState.svelte';
  import Progress from './Progress.svelte';

  /** Shows a query's result, and stands in for it while it loads or when it fails. */
  const { query, children }: { query: Query<Result>; children: Snippet<[Result]> } = $props();
</script>

{#if query.error}
  <EmptyState icon="warning" title="This cannot be shown" reason={query.error} />
{:else if query.value !== undefined}
  {@render children(query.value)}
{:else if query.loading}
  <div><Progress label="Loading" --width="120px" /></div>
{/if}

<style>
  div {
    display: grid;
    flex: 1;
    place-items: center;
    min-height: 48px;
    /* Most answers come at once, and a flash of the bar would only distract. */
    animation: appear 0.2s 0.25s backwards;
  }
  @keyframes appear {
    from {
      opacity: 0;
    }
  }
</style>
