<script lang="ts">
  import type { Snippet } from 'svelte';
  import Button from './Button.svelte';

  interface Props {
    title: string;
    width?: number;
    /** Fixes the height, for content that scrolls or changes as the user types. It also removes the padding. */
    height?: number;
    /** Leaves out the title bar. */
    bare?: boolean;
    onclose: () => void;
    children: Snippet;
    footer?: Snippet;
  }

  const { title, width = 460, height, bare = false, onclose, children, footer }: Props = $props();

  function show(dialog: HTMLDialogElement) {
    const opener = document.activeElement;
    dialog.showModal();
    (dialog.querySelector<HTMLElement>('.body :is(input, select, textarea), footer .primary') ?? dialog).focus();
    return () => opener instanceof HTMLElement && opener.focus();
  }
</script>

<dialog
  aria-label={title}
  tabindex="-1"
  style:width="{width}px"
  style:height={height && `${height}px`}
  {@attach show}
  {onclose}
  onpointerdown={(event) => event.target === event.currentTarget && onclose()}
>
  {#if !bare}
    <header>
      <h2 class="grow truncate">{title}</h2>
      <Button icon="close" label="Close" onclick={onclose} />
    </header>
  {/if}
  <div class={['body', { padded: !height }]}>{@render children()}</div>
  {#if footer}<footer>{@render footer()}</footer>{/if}
</dialog>

<style>
  dialog {
    max-width: calc(100vw - 48px);
    max-height: calc(100vh - 48px);
    padding: 0;
    overflow: hidden;
    border: 1px solid var(--border);
    border-radius: 9px;
    background: var(--surface);
    box-shadow: var(--shadow);
    color: inherit;
    outline: 0;
  }
  dialog[open] {
    display: flex;
    flex-direction: column;
  }
  dialog::backdrop {
    background: var(--backdrop, #0006);
  }
  header,
  footer {
    display: flex;
    flex: none;
    align-items: center;
    gap: 8px;
  }
  header {
    padding: 8px 8px 8px 16px;
    border-bottom: 1px solid var(--grid);
    font-size: 13px;
  }
  footer {
    justify-content: flex-end;
    padding: 10px 16px;
    border-top: 1px solid var(--grid);
    background: var(--panel);
  }
  .body {
    display: flex;
    flex: 1 1 auto;
    flex-direction: column;
    min-height: 0;
    overflow: auto;
  }
  .padded {
    gap: 12px;
    padding: 16px;
  }
</style>
