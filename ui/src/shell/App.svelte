<script lang="ts">
  import Notices from '../features/session/Notices.svelte';
  import { runShortcut } from '../lib/commands';
  import { registry } from '../lib/feature';
  import { hasStaleAnswers } from '../lib/query.svelte';
  import { theme, workbench } from '../lib/state';
  import { openDialogs } from '../lib/state/dialogs.svelte';
  import { hasUnsentEdits } from '../lib/state/mirror.svelte';
  import { Button, EmptyState, messageOf } from '../lib/widgets';
  import Menu from '../lib/widgets/Menu.svelte';
  import Toasts from '../lib/widgets/Toasts.svelte';
  import DropTarget from './DropTarget.svelte';
  import StatusBar from './StatusBar.svelte';
  import TabStrip from './TabStrip.svelte';
  import Toolbar from './Toolbar.svelte';
  import Welcome from './Welcome.svelte';
  import Workspace from './Workspace.svelte';

  /** `failure` is why the backend could not be reached at start. */
  const { failure }: { failure?: string } = $props();

  const page = $derived(registry.pages.find(({ id }) => id === workbench.page));
  const info = $derived(workbench.tab?.info);
  // Derived, so that it is written only when it changes: WebKit leaks on every write. See the README's habits.
  const title = $derived(info ? `${info.name}${info.simulated ? ' (simulated)' : ''} – oascope` : 'oascope');

  // Before other effects, since canvases read the theme's colours from the document.
  $effect.pre(() => {
    document.documentElement.dataset.theme = theme();
  });

  function warnOfUnsaved(event: BeforeUnloadEvent) {
    if (hasUnsentEdits() || workbench.tabs.some((tab) => tab.info.unsaved)) event.preventDefault();
  }
</script>

<svelte:window onkeydown={runShortcut} onbeforeunload={warnOfUnsaved} />
<svelte:head>
  <title>{title}</title>
</svelte:head>

{#if failure}
  <main class="fill">
    <EmptyState icon="warning" title="oascope cannot reach its backend" reason={failure}>
      <Button icon="refresh" onclick={() => location.reload()}>Try again</Button>
    </EmptyState>
  </main>
{:else}
  <div class="fill">
    <Toolbar />
    <TabStrip />
    <main class="fill" aria-busy={hasStaleAnswers()}>
      <Notices />
      <!-- Not a key block: a view that is going away must still see the capture that it was made for. -->
      {#each [workbench.tab] as tab (tab ?? page)}
        <svelte:boundary>
          {#if page}
            <page.component />
          {:else if tab}
            <Workspace {tab} />
          {:else}
            <Welcome />
          {/if}
          {#snippet failed(error, reset)}
            <EmptyState icon="warning" title="This view failed" reason={messageOf(error)}>
              <Button icon="refresh" onclick={reset}>Try again</Button>
            </EmptyState>
          {/snippet}
        </svelte:boundary>
      {/each}
    </main>
    <StatusBar />
  </div>
  {#each openDialogs() as open (open)}
    <open.component {...open.props} onclose={open.close} />
  {/each}
  <DropTarget />
  <Menu />
  <Toasts />
{/if}

<style>
  main[aria-busy='true'] :global(.figure) {
    opacity: 0.35;
  }
</style>
