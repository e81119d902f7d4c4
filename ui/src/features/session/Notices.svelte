<script lang="ts">
  import { call } from '../../lib/backend';
  import { formatCount } from '../../lib/format';
  import { query } from '../../lib/query.svelte';
  import { workbench } from '../../lib/state';
  import { Button, CommandButton, Icon } from '../../lib/widgets';
  import { notices } from './notices.svelte';

  /** The first screen has a list of its own. */
  const offers = $derived(notices.offersLeftBehind && workbench.tabs.length > 0);
  const leftBehind = query(() => (offers ? call('unsaved_captures', {}) : null));
  const files = $derived(leftBehind.value?.map(({ file }) => file) ?? []);

  function recover() {
    notices.offersLeftBehind = false;
    return workbench.open(files);
  }
</script>

{#if notices.session}
  {const { name, notes, missing } = $derived(notices.session)}
  <section class={['row banner', { warned: missing.length > 0 }]} aria-label="About this session">
    <Icon name={missing.length > 0 ? 'warning' : 'book'} />
    <div class="grow">
      <p class="notes"><strong>{name}</strong> {notes}</p>
      {#each missing.slice(0, 3) as reason, index (index)}<p>{reason}</p>{/each}
    </div>
    <CommandButton id="session" variant="quiet">Show the session…</CommandButton>
    <Button small icon="close" label="Dismiss the session's notes" onclick={() => (notices.session = null)} />
  </section>
{/if}
{#if files.length > 0}
  <section class="row banner" aria-label="Never saved">
    <Icon name="info" />
    <p class="grow truncate">
      <strong>An earlier run left {formatCount(files.length, 'recording')} unsaved:</strong>
      {files.map(({ name }) => name).join(', ')}
    </p>
    <Button variant="quiet" onclick={recover}>Recover</Button>
    <Button small icon="close" label="Not now" onclick={() => (notices.offersLeftBehind = false)} />
  </section>
{/if}

<style>
  strong {
    margin-right: 4px;
  }
  .notes {
    display: -webkit-box;
    overflow: hidden;
    white-space: pre-line;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 4;
    line-clamp: 4;
  }
</style>
