<script lang="ts">
  import { call } from '../../lib/backend';
  import { query } from '../../lib/query.svelte';
  import { recorder } from '../../lib/state';
  import { attempt, Button, EmptyState, Loaded } from '../../lib/widgets';
  import { canRecord, openRuns, recordRun } from './actions';
  import Results from './Results.svelte';
  import Setup from './Setup.svelte';
  import { comparison, scopeOf, sides, type Run } from './sides.svelte';

  // As text, so that moving a timeline does not ask again.
  const question = $derived(JSON.stringify(sides.compared.map(({ runs }) => runs)));
  const comparisons = query(() => {
    const [baseline, ...candidates] = (JSON.parse(question) as Run[][]).map((runs) => runs.map(scopeOf));
    const { per, derived, warm_up_ns } = comparison;
    if (!baseline || candidates.length === 0) return null;
    return Promise.all(
      candidates.map((candidate) => call('compare', { baseline, candidate, per, derived, warm_up_ns })),
    );
  });

  const add = (runs: Run[]) => sides.add(runs);
</script>

<div class="page">
  <Setup />
  <div class="fill">
    {#if sides.all.length >= 2 && sides.compared.length < 2}
      <EmptyState
        icon="warning"
        title={sides.compared.length === 0 ? 'The baseline is missing' : 'No candidate is open'}
        reason="The rest of the comparison stands. Open that capture again, or choose another in its place."
      />
    {:else if sides.all.length < 2}
      <EmptyState
        icon="compare"
        title={sides.all.length === 0 ? 'Start with a baseline' : 'Now change something, and add a candidate'}
        reason="Record a run or open one. Files that are opened together count as repeated runs. For two ranges of one capture, select one and press Shift+B, then select the other and press Shift+C."
      >
        <Button variant="primary" icon="record" disabled={!canRecord()} onclick={() => attempt(() => recordRun(add))}>
          Record the {sides.all.length === 0 ? 'baseline' : 'candidate'}
        </Button>
        <Button icon="folder" onclick={() => attempt(() => openRuns(add))}>Open files…</Button>
      </EmptyState>
    {:else if comparisons.error && recorder.liveTab && sides.has(recorder.liveTab)}
      <EmptyState icon="record" title="Waiting for reports" reason={comparisons.error} />
    {:else}
      <Loaded query={comparisons}>
        {#snippet children(results)}<Results {results} />{/snippet}
      </Loaded>
    {/if}
  </div>
</div>

<style>
  .page {
    display: flex;
    flex: 1;
    min-height: 0;
  }
</style>
