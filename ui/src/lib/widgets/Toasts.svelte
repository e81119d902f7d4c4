<script lang="ts">
  import Button from './Button.svelte';
  import Failure from './Failure.svelte';
  import Icon from './Icon.svelte';
  import { dismiss, toasts } from './toasts.svelte';

  /** Showing the popover anew puts it above a dialog that opened since. */
  function raise(element: HTMLElement) {
    if (toasts.length === 0) return;
    element.showPopover();
    return () => element.isConnected && element.hidePopover();
  }
</script>

<div class="toasts" popover="manual" {@attach raise}>
  {#each toasts as { message, lack } (message)}
    <div class={['toast', { failed: lack }]} role={lack ? 'alert' : 'status'}>
      <Icon name={lack ? 'warning' : 'check'} />
      {#if lack}
        <div class="grow"><Failure {lack} /></div>
        <Button small icon="close" label="Dismiss" onclick={() => dismiss(message)} />
      {:else}
        <p class="grow">{message}</p>
      {/if}
    </div>
  {/each}
</div>

<style>
  .toasts {
    inset: auto 12px 32px auto;
    margin: 0;
    padding: 0;
    overflow: visible;
    border: 0;
    background: none;
    color: inherit;
  }
  .toast {
    display: flex;
    gap: 8px;
    width: fit-content;
    max-width: 540px;
    margin: 8px 0 0 auto;
    padding: 9px 12px;
    border: 1px solid var(--border);
    border-radius: 7px;
    background: var(--raised);
    box-shadow: var(--shadow);
  }
  .toast > :global(svg) {
    margin-top: 2px;
    color: var(--accent);
  }
  .failed > :global(svg) {
    color: var(--danger);
  }
  p {
    overflow-wrap: anywhere;
    white-space: pre-line;
  }
</style>
