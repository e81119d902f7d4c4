<script lang="ts">
  import type { CaptureTab } from '../../lib/state';
  import { Button, CommandButton, EmptyState } from '../../lib/widgets';

  /** Says why the scope holds no intervals. */
  const { tab }: { tab: CaptureTab } = $props();
</script>

{#if tab.context !== null}
  <EmptyState title="{tab.contextLabel(tab.context)} did not run here" reason="The view is filtered to that context.">
    <Button onclick={() => (tab.context = null)}>Show all contexts</Button>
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
