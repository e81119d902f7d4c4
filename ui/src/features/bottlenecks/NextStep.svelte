<script lang="ts">
  import type { NextStep } from '../../lib/backend';
  import { formatDuration, trimZeros } from '../../lib/format';
  import { openDialog, type CaptureTab } from '../../lib/state';
  import { attempt, Button } from '../../lib/widgets';
  import { launchToDiagnose, requestOf } from '../launch/launch.svelte';
  import { canRecord, deviceLike, diagnose } from './diagnose';
  import GpuDialog from './GpuDialog.svelte';
  import ThresholdsDialog from './ThresholdsDialog.svelte';

  const { tab, step }: { tab: CaptureTab; step: NextStep } = $props();

  const device = $derived(deviceLike(tab));
  const offer = $derived.by((): { cure: string; label?: string; run?: () => unknown; records?: boolean } => {
    const { action } = step;
    const record = (label: string, sets?: string[]) => {
      // A launched program has ended, so there is nothing to record unless it runs again.
      if (tab.info.launched)
        return { label, run: async () => launchToDiagnose(await requestOf(tab), sets), records: true };
      return device ? { label, run: () => diagnose(device.id, sets), records: true } : {};
    };
    switch (action.kind) {
      case 'shorten-period':
        return {
          cure: `record with a period of ${trimZeros(formatDuration(action.period_ns))}`,
          ...record('Record again', tab.info.sets),
        };
      case 'name-gpu':
        return { cure: 'say which GPU this was', label: 'Name the GPU…', run: () => openDialog(GpuDialog, { tab }) };
      case 'set-parameter': {
        const run = () => openDialog(ThresholdsDialog, { tab, parameter: action.parameter });
        return { cure: `give ${action.parameter}`, label: 'Set it…', run };
      }
      case 'record-set':
        return { cure: `record the set ${action.set}`, ...record(`Record ${action.set}`, [action.set]) };
      case 'diagnose':
        return { cure: 'record several sets by turns', ...record('Record all that the rules need') };
      case 'collect':
        return { cure: `have the profiler collect ${action.counters.join(', ')}` };
    }
  });
</script>

<div class="row step" role="note" aria-label="Next step">
  <p>{step.purpose}, {offer.cure}.</p>
  {#if offer.run}
    <Button
      icon={offer.records ? 'record' : undefined}
      disabled={offer.records && !canRecord()}
      onclick={() => attempt(() => offer.run?.())}
    >
      {offer.label}
    </Button>
  {/if}
</div>

<style>
  .step {
    flex-wrap: wrap;
    gap: 6px 12px;
    overflow-wrap: anywhere;
  }
</style>
