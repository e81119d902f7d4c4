<script lang="ts">
  import type { HTMLButtonAttributes } from 'svelte/elements';
  import Icon from './Icon.svelte';
  import type { IconName } from './icons';

  interface Props extends HTMLButtonAttributes {
    variant?: 'normal' | 'primary' | 'quiet' | 'danger';
    icon?: IconName;
    /** Names a button that shows only its icon. */
    label?: string;
    small?: boolean;
  }

  const { variant, icon, label, small = false, children, ...rest }: Props = $props();
</script>

<button
  type="button"
  class={[variant ?? (children ? 'normal' : 'quiet'), { small, square: !children }]}
  aria-label={label}
  title={label}
  {...rest}
>
  {#if icon}<Icon name={icon} />{/if}
  {@render children?.()}
</button>

<style>
  button {
    --height: var(--control-height);
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 6px;
    height: var(--height);
    padding: 0 9px;
    border: 1px solid transparent;
    border-radius: var(--radius);
    font-weight: 500;
    white-space: nowrap;
  }
  .small {
    --height: 20px;
    gap: 4px;
    padding: 0 6px;
  }
  .square {
    width: var(--height);
    padding: 0;
    color: var(--muted);
  }
  .normal,
  .danger {
    border-color: var(--border);
    background-color: var(--raised);
  }
  .danger {
    color: var(--danger);
  }
  .primary {
    background-color: var(--accent);
    color: var(--on-accent);
  }
  button:enabled:hover {
    background-image: linear-gradient(var(--hover), var(--hover));
  }
  button:enabled:active {
    background-image: linear-gradient(var(--pressed), var(--pressed));
  }
  .square:enabled:hover {
    color: var(--text);
  }
  button[aria-pressed='true'] {
    background-color: var(--accent-soft);
    color: var(--accent);
  }
  .primary:focus-visible {
    outline-offset: 1px;
  }
  button:disabled {
    opacity: 0.45;
  }
</style>
