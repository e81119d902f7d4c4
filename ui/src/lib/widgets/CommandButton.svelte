<script lang="ts">
  import type { ComponentProps } from 'svelte';
  import { command, isEnabled, runCommand, shortcutOf } from '../commands';
  import Button from './Button.svelte';

  /** With no children, the button shows only the command's icon. */
  const { id, ...rest }: { id: string } & ComponentProps<typeof Button> = $props();
  const found = $derived(command(id));
  const shortcut = $derived(shortcutOf(found));
</script>

<Button
  icon={found.icon}
  label={rest.children ? undefined : found.title}
  title={shortcut ? `${found.title} (${shortcut})` : found.title}
  disabled={!isEnabled(found)}
  onclick={() => runCommand(id)}
  {...rest}
/>
