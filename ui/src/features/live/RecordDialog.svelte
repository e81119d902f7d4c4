<script lang="ts">
  import { formatDuration, trimZeros } from '../../lib/format';
  import { recorder } from '../../lib/state';
  import { attempt, Button, CommandButton, Dialog, Field, Select } from '../../lib/widgets';

  const { onclose }: { onclose: () => void } = $props();

  const PERIODS_NS = [10e3, 50e3, 100e3, 250e3, 500e3, 1e6, 2e6, 5e6, 10e6, 100e6];

  const { choice } = recorder;
  const devices = $derived(
    (recorder.found?.devices ?? []).map(({ id, name, simulated }) => ({
      value: id,
      label: simulated && !/simulated/i.test(name) ? `Simulated ${name}` : name,
    })),
  );
  const single = $derived(recorder.sets.map(({ symbol }) => ({ value: symbol, label: symbol })));
  const rotation = $derived(
    choice.sets.length > 1 ? [{ value: choice.sets.join(), label: `${choice.sets.length} sets in turn` }] : [],
  );

  // The catalogue, which opens over this, can start a recording too.
  $effect(() => {
    if (recorder.liveTab) onclose();
  });
</script>

<Dialog title="Next recording" width={400} {onclose}>
  <Field label="Device">
    <Select
      label="Device"
      value={choice.device}
      options={devices}
      onchange={(id) => attempt(() => recorder.chooseDevice(id))}
    />
  </Field>
  {#if recorder.device?.simulated}
    <Field label="Workload">
      <Select
        label="Workload"
        bind:value={choice.workload}
        options={(recorder.found?.workloads ?? []).map((name) => ({ value: name, label: name }))}
      />
    </Field>
  {/if}
  <div class="sets">
    <Field label="Metric set">
      <Select
        label="Metric set"
        disabled={single.length === 0}
        value={choice.sets.join()}
        options={single.length > 0 ? [...rotation, ...single] : [{ value: '', label: 'No sets' }]}
        onchange={(symbols) => (choice.sets = symbols.split(','))}
      />
    </Field>
    <CommandButton id="catalogue">Browse…</CommandButton>
  </div>
  <Field label="Sampling period" hint="A shorter one tells passes apart, and makes a larger file.">
    <Select
      label="Sampling period"
      bind:value={choice.periodNs}
      options={PERIODS_NS.map((ns) => ({ value: ns, label: trimZeros(formatDuration(ns)) }))}
    />
  </Field>
  {#snippet footer()}
    <Button onclick={onclose}>Done</Button>
    <CommandButton id="record" variant="primary">Record</CommandButton>
  {/snippet}
</Dialog>

<style>
  .sets {
    display: grid;
    grid-template-columns: 1fr auto;
    align-items: end;
    gap: 6px;
  }
</style>
