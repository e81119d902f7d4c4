<script lang="ts">
  import { call, type FileRef } from '../lib/backend';
  import { formatValue } from '../lib/format';
  import { query } from '../lib/query.svelte';
  import { ask, recorder, workbench } from '../lib/state';
  import { tasks } from '../lib/state/tasks.svelte';
  import { Button, CommandButton, EmptyState, Icon, Notice, Prose, Progress, attempt } from '../lib/widgets';
  import Logo from './Logo.svelte';
  import RecordOffer from './RecordOffer.svelte';

  const RECENT_SHOWN = 7;

  let changes = $state(0);
  const files = query(() => {
    void changes;
    return Promise.all([call('recent_files', {}), call('unsaved_captures', {})]);
  });
  const [recent, unsaved] = $derived(files.value ?? [[], []]);

  async function forget(file: FileRef) {
    await call('forget_recent_file', { file: file.id });
    changes++;
  }

  async function discard(file: FileRef) {
    if (!(await ask('Discard this capture?', `The reports in ${file.name} will be gone.`, ['Discard']))) return;
    await call('discard_unsaved_capture', { file: file.id });
    changes++;
  }
</script>

{#snippet fileRow(file: FileRef, detail: string, missing: boolean, removal: string, remove: typeof forget)}
  <li class="row">
    <button type="button" class="row grow file" disabled={missing} onclick={() => workbench.open([file])}>
      <Icon name="file" />
      <span class="truncate name">{file.name}</span>
      <span class="grow truncate muted">{detail}</span>
    </button>
    <Button small icon="close" label="{removal} {file.name}" onclick={() => attempt(() => remove(file))} />
  </li>
{/snippet}

{#if tasks[0]}
  {const { label, fraction, cancel } = $derived(tasks[0])}
  <EmptyState icon="file" title={label}>
    <Progress {label} {fraction} --width="240px" />
    <Button variant="quiet" onclick={cancel}>Cancel</Button>
  </EmptyState>
{:else}
  <div class="scroll">
    <div class="welcome">
      <div class="row title">
        <Logo size={44} />
        <div>
          <h2>oascope</h2>
          <p class="muted">Find the frame, pass or kernel that is slow, and why.</p>
        </div>
      </div>

      {#if workbench.openFailure}
        <Notice tone="danger">
          <strong>{workbench.openFailure.name} did not open</strong>
          <p><Prose text={workbench.openFailure.reason} /></p>
        </Notice>
      {/if}

      <div class={['ways', { stacked: recorder.device?.problem }]}>
        <section class="stack">
          <h3>Record</h3>
          <RecordOffer />
        </section>
        <section class="stack">
          <h3>Open</h3>
          <p class="grow muted">
            A capture, an IGT recording, a session, a trace, or a table from unitrace, rocprof or Metal. You can also
            drop files anywhere in this window.
          </p>
          <div class="row"><CommandButton id="open">Open a file…</CommandButton></div>
        </section>
      </div>

      {#if unsaved.length > 0}
        <section class="stack">
          <h3>Never saved</h3>
          <ul>
            {#each unsaved as { file, bytes, modified_unix_s } (file.id)}
              {const when = $derived(
                new Date(1000 * modified_unix_s).toLocaleString('en-GB', {
                  dateStyle: 'medium',
                  timeStyle: 'short',
                }),
              )}
              {@render fileRow(file, `${formatValue(bytes, 'bytes')}, ${when}`, false, 'Discard', discard)}
            {/each}
          </ul>
        </section>
      {/if}

      {#if recent.length > 0}
        <section class="stack">
          <h3>Recent</h3>
          <ul>
            {#each recent.slice(0, RECENT_SHOWN) as { file, exists } (file.id)}
              {@render fileRow(file, exists ? (file.location ?? '') : 'No longer there', !exists, 'Forget', forget)}
            {/each}
          </ul>
        </section>
      {/if}
    </div>
  </div>
{/if}

<style>
  .scroll {
    display: flex;
    flex: 1;
    overflow: auto;
  }
  .welcome {
    display: flex;
    flex-direction: column;
    gap: 28px;
    width: min(700px, 100%);
    margin: auto;
    padding: 24px 24px 8vh;
    font-size: 13px;
  }
  .title {
    gap: 14px;
  }
  h2 {
    font-size: 22px;
    letter-spacing: -0.02em;
    line-height: 1.2;
  }
  h3 {
    padding-bottom: 6px;
    border-bottom: 1px solid var(--grid);
  }
  .ways {
    --control-height: 30px;
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 32px;
  }
  .stacked {
    grid-template-columns: minmax(0, 1fr);
    gap: 28px;
  }
  .ways section > :global(p) {
    margin-bottom: 4px;
    overflow-wrap: anywhere;
  }
  li {
    margin: 0 -8px;
    padding-right: 4px;
    border-radius: var(--radius);
  }
  li:hover {
    background: var(--hover);
  }
  .file {
    gap: 8px;
    height: 28px;
    padding: 0 8px;
  }
  .file:enabled .name {
    color: var(--accent);
  }
</style>
