<script lang="ts">
  import { call, isDesktop, type Role } from '../../lib/backend';
  import { session, workbench } from '../../lib/state';
  import { attempt, Badge, Button, Dialog, Field, Notice, Select, SimulatedBadge } from '../../lib/widgets';
  import { packSession, saveSession, usualName } from './actions';

  const { onclose }: { onclose: () => void } = $props();

  const ROLES: { value: Role | null; label: string }[] = [
    { value: null, label: 'No role' },
    { value: 'baseline', label: 'Baseline' },
    { value: 'candidate', label: 'Candidate' },
  ];

  /** They are sent together, so that two can be swapped without one side holding both in between. */
  const newRoles = $state<Record<number, Role | null>>({});
  let forgetMissing = $state(false);

  const { captures, missing, location } = $derived(session.info ?? { captures: [], missing: [], location: null });
  const isLive = $derived(workbench.tabs.some((tab) => tab.info.live));
  const whereTo = $derived(
    location
      ? `${location} (under another name, it becomes a new file)`
      : isDesktop
        ? 'Unsaved captures are saved beside it.'
        : "The session is kept in oascope's data folder and listed with the recent files.",
  );

  /** Closes the dialog first, so that the status bar shows the progress and can cancel. */
  function finish(write?: () => Promise<unknown>) {
    const changed = Object.entries(newRoles).map(([id, role]) => ({
      capture: Number(id),
      role,
      notes: session.captureNotes[Number(id)] ?? '',
    }));
    const update = { captures: changed, forget_missing: forgetMissing };
    onclose();
    return attempt(async () => {
      await session.sync();
      if (changed.length > 0 || update.forget_missing) await call('update_session', update);
      await session.sync();
      await write?.();
    });
  }
</script>

<Dialog title="Session" width={720} onclose={() => finish()}>
  <Field label="Name" hint={whereTo}>
    <input
      type="text"
      placeholder={usualName()}
      bind:value={session.name}
      onfocus={(event) => event.currentTarget.select()}
      onkeydown={(event) => event.key === 'Enter' && !isLive && finish(saveSession)}
    />
  </Field>
  <Field label="Notes"><textarea rows="3" bind:value={session.notes}></textarea></Field>

  <div class="stack" role="group" aria-label="Captures">
    <p><strong>Captures</strong> <span class="muted">with their tracks, markers and selections</span></p>
    {#each captures as { capture, role } (capture)}
      {const tab = $derived(workbench.find(capture))}
      {#if tab}
        {const { info } = $derived(tab)}
        <div class="capture">
          <div class="row">
            <span class="truncate" title={info.location ?? info.name}>{workbench.titleOf(tab)}</span>
            {#if info.simulated}<SimulatedBadge />{/if}
            {#if info.unsaved}<Badge>Unsaved</Badge>{/if}
          </div>
          <Select
            label="Role of {info.name}"
            options={ROLES}
            bind:value={
              () => (capture in newRoles ? (newRoles[capture] ?? null) : role), (role) => (newRoles[capture] = role)
            }
          />
          <input
            type="text"
            aria-label="Notes on {info.name}"
            placeholder="Notes"
            bind:value={() => session.captureNotes[capture] ?? '', (notes) => (session.captureNotes[capture] = notes)}
          />
        </div>
      {/if}
    {/each}
  </div>

  {#if missing.length > 0}
    <Notice tone="warning">
      {#each missing as reason, index (index)}<p>{reason}</p>{/each}
      <label class="row"><input type="checkbox" bind:checked={forgetMissing} />Drop these from the session</label>
    </Notice>
  {/if}
  {#if isLive}<Notice>Stop the recording to save the session.</Notice>{/if}

  {#snippet footer()}
    <Button
      icon="export"
      title="The session and its captures in one file, to send"
      disabled={isLive}
      onclick={() => finish(packSession)}
    >
      Pack into one file…
    </Button>
    <span class="grow"></span>
    <Button onclick={() => finish()}>Done</Button>
    {#if location}<Button disabled={isLive} onclick={() => finish(() => saveSession(true))}>
        Save as new{isDesktop ? '…' : ''}
      </Button>{/if}
    <Button variant="primary" disabled={isLive} onclick={() => finish(saveSession)}>
      Save{isDesktop && !location ? '…' : ''}
    </Button>
  {/snippet}
</Dialog>

<style>
  strong {
    font-weight: 500;
  }
  .stack {
    gap: 6px;
  }
  .capture {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 104px 200px;
    gap: 8px;
  }
  label {
    margin-top: 4px;
  }
</style>
