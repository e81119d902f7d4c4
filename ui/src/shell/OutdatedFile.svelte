<script lang="ts">
  import { call } from '../lib/backend';
  import { runTask, type CaptureTab } from '../lib/state';
  import { attempt, Button, Icon } from '../lib/widgets';

  const { tab }: { tab: CaptureTab } = $props();

  const reload = () =>
    runTask(`Reading ${tab.info.name}`, (options) => call('reload_capture', { capture: tab.id }, options));
</script>

{#if tab.info.outdated}
  <div class="row banner warned" role="alert">
    <Icon name="warning" />
    <p class="grow"><strong>{tab.info.name} has changed on disk.</strong> What you see is from before the change.</p>
    <Button small icon="refresh" onclick={() => attempt(reload)}>Reload</Button>
  </div>
{/if}
