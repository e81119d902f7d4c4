<script lang="ts">
  import { call } from '../../lib/backend';
  import { formatDuration, formatShare, trimZeros } from '../../lib/format';
  import { query } from '../../lib/query.svelte';
  import { recorder, type CaptureTab } from '../../lib/state';
  import { attempt, Button, Icon } from '../../lib/widgets';
  import { canRecord, deviceLike } from '../bottlenecks/diagnose';
  import { launch, requestOf } from './launch.svelte';

  /** Where zones are too brief to have counters of their own, says which period would do. */
  const { tab, framesOnly = false }: { tab: CaptureTab; framesOnly?: boolean } = $props();

  const advice = query(() =>
    tab.info.live ? null : call('period_advice', { scope: { capture: tab.id }, frames_only: framesOnly }),
  );
  const device = $derived(deviceLike(tab));

  async function recordAgain(period_ns: number) {
    recorder.choice.periodNs = period_ns;
    if (tab.info.launched) {
      const request = await requestOf(tab);
      await launch({ ...request, recording: { ...request.recording, period_ns } });
    } else if (device) {
      recorder.choice.sets = [...tab.info.sets];
      await recorder.chooseDevice(device.id);
      await recorder.record(tab.info.duration_ns);
    }
  }
</script>

{#if advice.value}
  {const { name, own_share, period_ns } = $derived(advice.value)}
  <div class="row small offer" role="note">
    <Icon name="info" size={12} />
    <span class="truncate">“{name}” is brief, and has {formatShare(own_share)} of its time to itself.</span>
    {#if period_ns === null}
      <span class="grow remedy">No period is short enough for it.</span>
    {:else}
      {const period = $derived(trimZeros(formatDuration(period_ns)))}
      <span class="grow figure remedy">A period of {period} would do.</span>
      {#if tab.info.launched || device}
        <Button small disabled={!canRecord()} onclick={() => attempt(() => recordAgain(period_ns))}>
          Record again at {period}
        </Button>
      {/if}
    {/if}
  </div>
{/if}

<style>
  .offer {
    flex: none;
    height: 26px;
    padding: 0 8px 0 10px;
    border-top: 1px solid var(--grid);
    background: var(--panel);
  }
  .remedy {
    min-width: max-content;
  }
</style>
