<script lang="ts">
  import { formatDuration, trimZeros } from '../lib/format';
  import { recorder } from '../lib/state';
  import { CommandButton } from '../lib/widgets';

  const { choice } = recorder;
  const plan = $derived(
    recorder.device &&
      `${choice.sets.join(', ')} on ${recorder.device.name}, every ${trimZeros(formatDuration(choice.periodNs))}`,
  );
</script>

<div role="group" aria-label="Recording">
  {#if recorder.liveTab}
    <CommandButton id="stop" variant="danger">Stop</CommandButton>
  {:else}
    <CommandButton id="record" title="Record {plan ?? ''} (Ctrl+Enter)">Record</CommandButton>
  {/if}
  <CommandButton id="recording-options" variant="normal" />
</div>

<style>
  div {
    display: flex;
    flex: none;
  }
  div > :global(button:first-child) {
    width: 80px;
    border-radius: var(--radius) 0 0 var(--radius);
  }
  div > :global(button:first-child svg) {
    color: var(--danger);
  }
  div > :global(button:last-child) {
    border-left: 0;
    border-radius: 0 var(--radius) var(--radius) 0;
  }
</style>
