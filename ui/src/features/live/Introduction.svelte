<script lang="ts">
  import { asSentence } from '../../lib/problem';
  import { openDialog, recorder, type CaptureTab } from '../../lib/state';
  import { Button, Icon, Prose } from '../../lib/widgets';
  import ChecklistDialog from './ChecklistDialog.svelte';
  import { introduction } from './introduction.svelte';

  const { tab }: { tab: CaptureTab } = $props();
</script>

{#if introduction.capture === tab.id}
  <div class="row banner" role="status">
    <Icon name="info" />
    <p class="grow">
      <strong>This is the simulator, playing a game that stutters now and then.</strong>
      {#if recorder.found?.no_gpu_reason}{asSentence(recorder.found.no_gpu_reason.cause)}{/if}
    </p>
    <Button small icon="close" label="Dismiss" onclick={() => (introduction.capture = null)} />
  </div>
{:else if tab.info.sensors_only && tab.info.live}
  <div class="row banner" role="status">
    <Icon name="info" />
    <p class="grow">
      <strong>These are the sensors alone.</strong>
      The counters would add how busy the GPU and its vector engines are, its memory traffic, and the bottleneck.
      {#if !recorder.device?.problem}
        <Prose text={asSentence(tab.info.warnings.find(({ kind }) => kind === 'recording')?.message ?? '')} />
      {/if}
    </p>
    {#if recorder.device?.problem}
      <Button small onclick={() => openDialog(ChecklistDialog, {})}>Get the counters…</Button>
    {/if}
  </div>
{/if}
