<script lang="ts">
  import type { CaptureTab } from '../../lib/state';
  import { EmptyState } from '../../lib/widgets';

  const { tab }: { tab: CaptureTab } = $props();
</script>

<EmptyState
  icon="chart"
  title="{tab.info.name} has times, and no counters"
  reason="To see what the GPU did in each kernel, open a capture of the same run and choose “Add zones from a trace” in the File menu."
/>
