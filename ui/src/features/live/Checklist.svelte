<script lang="ts">
  import type { DeviceInfo } from '../../lib/backend';
  import { asSentence, capitalize } from '../../lib/problem';
  import { recorder } from '../../lib/state';
  import { attempt, Button, CommandButton, Icon, Prose, Remedy } from '../../lib/widgets';

  const RECHECK_MS = 1500;
  /** With these problems, a recording falls back on the sensors. */
  const SPARES_SENSORS = ['permission', 'busy', 'no_access', 'no_counters'];

  const { device, onstart }: { device: DeviceInfo; onstart?: () => void } = $props();
  const isBlocked = $derived(!!device.problem);
  const offersSensors = $derived(SPARES_SENSORS.includes(device.problem?.code ?? '') && !recorder.liveTab);

  function watchSensors() {
    onstart?.();
    void attempt(() => recorder.record());
  }

  $effect(() => {
    if (!isBlocked) return;
    // The status bar tells of a lost backend, and the next round tries again.
    const recheck = () => document.hidden || recorder.findDevices().catch(() => undefined);
    const timer = setInterval(recheck, RECHECK_MS);
    return () => clearInterval(timer);
  });
</script>

<ul aria-label="What a recording needs">
  {#each device.checks as { name, outcome, detail, cure } (name)}
    <li class={outcome}>
      <Icon name={outcome === 'ok' ? 'check' : 'warning'} />
      <span class="name">{name}<span class="screen-reader-only">: {outcome}</span></span>
      <div class="stack">
        {#if outcome === 'ok'}<p class="muted">{capitalize(detail)}</p>{:else}<p>
            <Prose text={asSentence(detail)} />
          </p>{/if}
        {#each cure as one, index (index)}
          {#if one.kind === 'install_sets'}
            <div class="row"><CommandButton id="install-metrics">Install {one.file}…</CommandButton></div>
          {:else}
            <Remedy cure={one} />
          {/if}
        {/each}
      </div>
    </li>
  {/each}
</ul>
{#if offersSensors}
  <div class="row sensors">
    <Button icon="play" disabled={recorder.starting} onclick={watchSensors}>Watch the sensors</Button>
    <p class="grow muted">Power, heat, frequency and each program's use of the GPU need none of this.</p>
  </div>
{/if}

<style>
  ul {
    border: 1px solid var(--border);
    border-radius: 7px;
  }
  li {
    display: grid;
    grid-template-columns: 14px 104px minmax(0, 1fr);
    gap: 10px;
    padding: 8px 12px;
    overflow-wrap: anywhere;
  }
  li + li {
    border-top: 1px solid var(--grid);
  }
  li > :global(svg) {
    margin-top: 2px;
    color: var(--warning);
  }
  .ok > :global(svg) {
    color: var(--accent);
  }
  .name {
    font-weight: 600;
  }
  .name::first-letter {
    text-transform: uppercase;
  }
  .sensors {
    gap: 10px;
  }
  .stack {
    gap: 6px;
  }
</style>
