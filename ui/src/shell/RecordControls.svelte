<script lang="ts">
  import { formatDuration, trimZeros } from '../lib/format';
  import { recorder } from '../lib/state';
  import { CommandButton, Select, attempt } from '../lib/widgets';
  import SetChooser from './SetChooser.svelte';

  const PERIODS_NS = [10e3, 50e3, 100e3, 250e3, 500e3, 1e6, 2e6, 5e6, 10e6, 100e6];

  const { choice } = recorder;
  const disabled = $derived(!recorder.found || recorder.starting || !!recorder.liveTab);
  const devices = $derived(
    (recorder.found?.devices ?? []).map(({ id, name, simulated }) => ({
      value: id,
      label: simulated && !/simulated/i.test(name) ? `Simulated ${name}` : name,
    })),
  );
</script>

<div class="row" role="group" aria-label="Recording">
  <Select
    label="Device"
    --max-width="186px"
    {disabled}
    value={choice.device}
    options={devices}
    onchange={(id) => attempt(() => recorder.chooseDevice(id))}
  />
  {#if recorder.device?.simulated}
    <Select
      label="Workload"
      --max-width="110px"
      {disabled}
      bind:value={choice.workload}
      options={(recorder.found?.workloads ?? []).map((name) => ({ value: name, label: name }))}
    />
  {/if}
  <SetChooser {disabled} />
  <Select
    label="Sampling period"
    {disabled}
    bind:value={choice.periodNs}
    options={PERIODS_NS.map((ns) => ({ value: ns, label: trimZeros(formatDuration(ns)) }))}
  />
  <span class="record">
    {#if recorder.liveTab}
      <CommandButton id="stop" variant="danger">Stop</CommandButton>
    {:else}
      <CommandButton id="record">Record</CommandButton>
    {/if}
  </span>
</div>

<style>
  /* A period that is cut short would read as another. */
  div > :global(:has(> [aria-label='Sampling period'])) {
    flex: none;
  }
  .record {
    display: grid;
    flex: 0 0 80px;
  }
  .record :global(svg) {
    color: var(--danger);
  }
</style>
