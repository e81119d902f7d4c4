<script lang="ts">
  import { clamp } from '../numbers';
  import { attempt } from './toasts.svelte';
  import Icon from './Icon.svelte';
  import { menu, type MenuAction } from './menu.svelte';

  function place(dialog: HTMLDialogElement) {
    if (!menu.open) return;
    dialog.showModal();
    dialog.style.left = `${clamp(menu.open.x, 4, innerWidth - dialog.offsetWidth - 4)}px`;
    dialog.style.top = `${clamp(menu.open.y, 4, innerHeight - dialog.offsetHeight - 4)}px`;
  }

  let dialog = $state<HTMLDialogElement>();

  function close() {
    dialog?.close();
    menu.open = null;
  }

  function choose(action: MenuAction) {
    close();
    void attempt(action.run);
  }

  function onkeydown(event: KeyboardEvent) {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step || !dialog) return;
    event.preventDefault();
    const items = [...dialog.querySelectorAll<HTMLElement>('button:enabled')];
    items.at((items.findIndex((item) => item === document.activeElement) + step) % items.length)?.focus();
  }
</script>

{#if menu.open}
  <dialog
    aria-label="Menu"
    bind:this={dialog}
    {@attach place}
    {onkeydown}
    oncancel={close}
    oncontextmenu={(event) => event.preventDefault()}
    onpointerdown={(event) => event.target === dialog && close()}
  >
    <div role="menu">
      {#each menu.open.items as item, index (index)}
        {#if item === 'separator'}
          <hr />
        {:else}
          {const icon = $derived(item.checked ? 'check' : item.icon)}
          <button
            type="button"
            role={item.checked === undefined ? 'menuitem' : 'menuitemcheckbox'}
            aria-checked={item.checked}
            disabled={item.disabled}
            onclick={() => choose(item)}
          >
            <span class="icon">
              {#if icon}<Icon name={icon} />{/if}
            </span>
            <span class="grow truncate">{item.label}</span>
            {#if item.shortcut}<span class="muted small">{item.shortcut}</span>{/if}
          </button>
        {/if}
      {/each}
    </div>
  </dialog>
{/if}

<style>
  dialog {
    min-width: 190px;
    max-width: 420px;
    margin: 0;
    padding: 0;
    border: 1px solid var(--border);
    border-radius: 7px;
    background: var(--raised);
    box-shadow: var(--shadow);
    color: inherit;
  }
  dialog::backdrop {
    background: none;
  }
  div {
    padding: 4px;
  }
  button {
    display: flex;
    align-items: center;
    gap: 8px;
    width: 100%;
    height: var(--control-height);
    padding: 0 8px;
    border-radius: 4px;
    outline: 0;
  }
  button:enabled:is(:hover, :focus-visible) {
    background: var(--accent-soft);
  }
  button:disabled {
    opacity: 0.45;
  }
  .icon {
    display: flex;
    flex: 0 0 14px;
    color: var(--muted);
  }
  .small {
    margin-left: 16px;
  }
  hr {
    margin: 4px -4px;
    border: 0;
    border-top: 1px solid var(--border);
  }
</style>
