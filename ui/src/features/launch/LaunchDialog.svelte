<script lang="ts">
  import { untrack } from 'svelte';
  import type { LaunchParams, LaunchPermission } from '../../lib/backend';
  import { runCommand } from '../../lib/commands';
  import { formatDuration, trimZeros } from '../../lib/format';
  import { lackOf, type Lack } from '../../lib/problem';
  import { recorder } from '../../lib/state';
  import { Button, Dialog, Failure, Field, Notice, Select, ShellCommand } from '../../lib/widgets';
  import { chosenRecording, launch, launchToDiagnose } from './launch.svelte';
  import { blankProfile, forgetProfile, keepProfile, nsIn, profiles } from './profiles';

  const props: { permission: LaunchPermission; onclose: () => void } = $props();
  const { permission, onclose } = untrack(() => props);

  const isFree = permission.may_start === 'anything';
  let profile = $state((isFree && profiles()[0]) || blankProfile());
  let chosen = $state(untrack(() => profile.name));
  let failure = $state.raw<Lack | null>(null);

  const isReady = $derived(!recorder.starting && (!isFree || profile.path.trim() !== ''));

  function choose(name: string) {
    profile = profiles().find((it) => it.name === name) ?? blankProfile();
    [chosen, failure] = [profile.name, null];
  }

  function forget() {
    forgetProfile(chosen);
    choose(profiles()[0]?.name ?? '');
  }

  async function start(how: (request: LaunchParams) => Promise<unknown>) {
    if (!isReady) return;
    // Kept even if it does not start, so that nothing typed is lost.
    if (isFree) chosen = profile.name = keepProfile(profile);
    const { path, folder, environment, delay, duration } = profile;
    try {
      await how({
        program: isFree ? { path, arguments: profile.arguments, folder, environment } : undefined,
        delay_ns: nsIn(delay, 'delay'),
        recording: { ...chosenRecording(), duration_ns: nsIn(duration, 'duration') },
      });
      onclose();
    } catch (error) {
      failure = lackOf(error);
    }
  }
</script>

{#snippet line(key: keyof typeof profile, placeholder: string, mono = true)}
  <input
    type="text"
    class={{ mono }}
    spellcheck="false"
    autocomplete="off"
    {placeholder}
    bind:value={profile[key]}
    onkeydown={(event) => event.key === 'Enter' && (event.preventDefault(), start(launch))}
  />
{/snippet}

<Dialog title="Launch a program" width={560} {onclose}>
  {#if permission.may_start === 'nothing'}
    <p>This server may not start programs, since whoever has its address could then run anything as you.</p>
    <p>To allow that, start it this way:</p>
    <ShellCommand command="oascope serve --allow-launch" />
    <p>To allow one command and no other, start it as <code>oascope serve -- ./app --its-options</code>.</p>
  {:else}
    {#if permission.may_start === 'only'}
      <p>This server may start one command: <code class="command">{permission.command}</code></p>
    {:else}
      <Field label="Program">{@render line('path', 'A path, or a name on PATH')}</Field>
      <Field label="Arguments">{@render line('arguments', '--scene "old town"')}</Field>
      <Field label="Folder">{@render line('folder', 'The one that oascope was started in')}</Field>
      <Field label="Environment">
        <textarea class="mono" rows="2" spellcheck="false" placeholder="NAME=VALUE" bind:value={profile.environment}
        ></textarea>
      </Field>
    {/if}
    <div class="columns">
      <Field label="Delay in seconds">{@render line('delay', 'None', false)}</Field>
      <Field label="Duration in seconds">{@render line('duration', 'Until it ends', false)}</Field>
      {#if isFree}<Field label="Keep as">{@render line('name', 'The program’s name', false)}</Field>{/if}
    </div>
    <p class="muted small">
      Records {recorder.choice.sets.join(' + ')} every {trimZeros(formatDuration(recorder.choice.periodNs))}
      on {recorder.device?.simulated ? 'the simulator, whose counters are not the program’s' : recorder.device?.name}.
      <button type="button" class="link" onclick={() => runCommand('recording-options')}>Change…</button><br />
      The delay is recorded too, but left out of the selection and of comparisons.
    </p>
    {#if failure}<Notice tone="danger"><Failure lack={failure} /></Notice>{/if}
  {/if}
  {#snippet footer()}
    {#if isFree && profiles().length > 0}
      <Select
        label="Profile"
        --max-width="180px"
        value={chosen}
        options={[...profiles().map(({ name }) => ({ value: name, label: name })), { value: '', label: 'New profile' }]}
        onchange={choose}
      />
      <Button icon="trash" label="Delete this profile" disabled={!chosen} onclick={forget} />
      <span class="grow"></span>
    {/if}
    {#if permission.may_start === 'nothing'}
      <Button variant="primary" onclick={onclose}>Close</Button>
    {:else}
      <Button icon="peak" disabled={!isReady} onclick={() => start(launchToDiagnose)}>Diagnose</Button>
      <Button variant="primary" icon="play" disabled={!isReady} onclick={() => start(launch)}>Launch</Button>
    {/if}
  {/snippet}
</Dialog>

<style>
  .columns {
    display: grid;
    grid-auto-columns: 1fr;
    grid-auto-flow: column;
    gap: 12px;
  }
  .command {
    overflow-wrap: anywhere;
  }
</style>
