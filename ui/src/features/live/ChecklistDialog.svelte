<script lang="ts">
  import { runCommand } from '../../lib/commands';
  import { recorder } from '../../lib/state';
  import { Button, Dialog } from '../../lib/widgets';
  import Checklist from './Checklist.svelte';

  const { onclose }: { onclose: () => void } = $props();
  const { device } = $derived(recorder);

  function record() {
    onclose();
    void runCommand('record');
  }
</script>

<Dialog title="Before {device?.name} can be recorded" width={680} {onclose}>
  {#if device}<Checklist {device} />{/if}
  {#snippet footer()}
    <p class="grow muted" role="status">{device?.problem ? 'This list checks again by itself.' : 'All is ready.'}</p>
    <Button onclick={onclose}>Cancel</Button>
    <Button variant="primary" icon="record" disabled={!!device?.problem} onclick={record}>Start recording</Button>
  {/snippet}
</Dialog>
