<script lang="ts">
  import type { Snippet } from 'svelte';
  import Icon from './Icon.svelte';
  import type { IconName } from './icons';
  import Prose from './Prose.svelte';

  interface Props {
    icon?: IconName;
    title: string;
    /** Why there is nothing here. */
    reason?: string;
    /** Buttons for the next step. */
    children?: Snippet;
  }

  const { icon, title, reason, children }: Props = $props();
</script>

<div class="empty">
  {#if icon}<span class="icon"><Icon name={icon} size={26} /></span>{/if}
  <strong>{title}</strong>
  {#if reason}<p class="muted"><Prose text={reason} /></p>{/if}
  {#if children}<div class="row">{@render children()}</div>{/if}
</div>

<style>
  .empty {
    display: flex;
    flex: 1;
    flex-direction: column;
    align-items: center;
    justify-content: center;
    gap: 4px;
    padding: 16px;
    text-align: center;
    overflow-wrap: anywhere;
  }
  .icon {
    color: var(--faint);
  }
  p {
    max-width: 420px;
    white-space: pre-line;
  }
  .row {
    margin-top: 8px;
  }
</style>
