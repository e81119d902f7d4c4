<script lang="ts">
  import Checklist from '../features/live/Checklist.svelte';
  import { formatCount } from '../lib/format';
  import { asSentence } from '../lib/problem';
  import { recorder } from '../lib/state';
  import { attempt, Button, CommandButton } from '../lib/widgets';

  const { device, found, gpus } = $derived(recorder);
  const missing = $derived(device?.checks.filter(({ outcome }) => outcome === 'failed').length ?? 0);
</script>

{#if device?.problem}
  <p role="status">
    <strong>{device.name}</strong> needs {formatCount(missing, 'thing')} before it can be recorded.
    <span class="muted">This list checks again by itself.</span>
  </p>
  <Checklist {device} />
{:else if gpus.length === 0 && found?.no_gpu_reason}
  <p class="grow muted">
    {asSentence(found.no_gpu_reason.cause)} The simulator can stand in for one, and its data is always labelled.
  </p>
  <div class="row">
    <CommandButton id="simulate" variant="primary">Start the simulator</CommandButton>
    <CommandButton id="find-devices" variant="quiet">Look again</CommandButton>
  </div>
{:else if device}
  <p class="grow muted" role="status">Ready to sample {recorder.choice.sets.join(', ')} on {device.name}.</p>
  <div class="row">
    <CommandButton id="record" variant="primary">Start recording</CommandButton>
    <CommandButton id="recording-options" variant="quiet" icon={undefined}>Change…</CommandButton>
    {#if !device.simulated}<CommandButton id="verify" variant="quiet">Verify this GPU</CommandButton>{/if}
  </div>
{/if}
{#each gpus.filter(({ id }) => id !== device?.id) as other (other.id)}
  <div class="row">
    <Button variant="quiet" icon="chip" onclick={() => attempt(() => recorder.chooseDevice(other.id))}>
      {other.problem ? 'Set up' : 'Use'}
      {other.name} instead
    </Button>
  </div>
{/each}
