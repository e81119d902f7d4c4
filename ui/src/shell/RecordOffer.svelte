<script lang="ts">
  import { asSentence, describe, missingFile } from '../lib/problem';
  import { recorder } from '../lib/state';
  import { CommandButton } from '../lib/widgets';

  const { device, found } = $derived(recorder);
  const problem = $derived(found?.no_gpu_reason ?? device?.problem);
  const hasGpu = $derived(found?.devices.some(({ simulated }) => !simulated));
  const lacksSets = $derived(problem && missingFile(problem));
</script>

{#if problem}
  <p class="grow muted">
    {#if !hasGpu}
      {asSentence(problem.cause)} The simulator can stand in for one, and its data is always labelled.
    {:else if lacksSets}
      {asSentence(problem.cause)}
    {:else}
      {#each describe(problem).split('`') as piece, index (index)}
        {#if index % 2}<code>{piece}</code>{:else}{piece}{/if}
      {/each}
    {/if}
  </p>
  <div class="row">
    {#if lacksSets}<CommandButton id="install-metrics" variant="primary">Install metric sets…</CommandButton>{/if}
    <CommandButton id="simulate" variant={lacksSets ? 'quiet' : 'primary'}>Start the simulator</CommandButton>
    {#if !lacksSets}<CommandButton id="find-devices" variant="quiet">Look again</CommandButton>{/if}
  </div>
{:else if device}
  <p class="grow muted">Sample {recorder.choice.sets.join(', ')} on {device.name}.</p>
  <div class="row">
    <CommandButton id="record" variant="primary">Start recording</CommandButton>
    <CommandButton id="simulate" variant="quiet">Try the simulator</CommandButton>
  </div>
{/if}
