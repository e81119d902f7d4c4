<script lang="ts">
  import { runCommand } from '../../lib/commands';
  import { recorder } from '../../lib/state';
  import { attempt, Button, Dialog } from '../../lib/widgets';
  import Checklist from './Checklist.svelte';

  const { onclose }: { onclose: () => void } = $props();
  const { device } = $derived(recorder);

  async function record() {
    onclose();
    if (recorder.liveTab?.info.sensors_only) await attempt(() => recorder.stop());
    void runCommand('record');
  }
</script>

<Dialog title="Before {device?.name} can be recorded" width={680} {onclose}>
  {#if device}<div class="stack"><Checklist {device} onstart={onclose} /></div>{/if}
  {#snippet footer()}
    <p class="grow muted" role="status">{device?.problem ? 'This list checks again by itself.' : 'All is ready.'}</p>
    <Button onclick={onclose}>Cancel</Button>
    <Button variant="primary" icon="record" disabled={!!device?.problem} onclick={record}>Start recording</Button>
  {/snippet}
</Dialog>
