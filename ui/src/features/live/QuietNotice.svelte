<script lang="ts">
  import type { CaptureTab } from '../../lib/state';
  import { CommandButton, EmptyState } from '../../lib/widgets';

  const { tab }: { tab: CaptureTab } = $props();
</script>

<EmptyState
  icon="record"
  title="Recording {tab.info.name}"
  reason="The window keeps still, because its drawing would run on the GPU that is being measured. All that is recorded shows when the recording ends."
>
  <CommandButton id="toggle-quiet" icon="chart">Watch live</CommandButton>
</EmptyState>
