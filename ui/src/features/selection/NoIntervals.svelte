<script lang="ts">
  import { isFiltering } from '../../lib/filter';
  import type { CaptureTab } from '../../lib/state';
  import { Button, CommandButton, EmptyState } from '../../lib/widgets';

  /** Says why the scope holds no intervals. */
  const { tab }: { tab: CaptureTab } = $props();
</script>

{#if isFiltering(tab.filter)}
  <EmptyState
    title="The filter leaves no values here"
    reason={tab.filter.within === undefined
      ? `${tab.filterLabel(tab.filter)} did not run in this range.`
      : 'Values come from intervals in which only those zones ran. A shorter period gives brief zones some of their own.'}
  >
    <Button onclick={() => (tab.filter = {})}>Show everything</Button>
  </EmptyState>
{:else if tab.selection}
  <EmptyState
    title="No reports in the selection"
    reason="It lies in a gap, or between two reports. An interval counts where it starts."
  >
    <CommandButton id="clear-selection">Clear the selection</CommandButton>
  </EmptyState>
{:else}
  <EmptyState title="No reports yet" reason="A value needs two reports." />
{/if}
