<script lang="ts">
  import { copyText } from '../clipboard';
  import Button from './Button.svelte';

  /** A command to run in a terminal, ready to copy. */
  const { command }: { command: string } = $props();
</script>

<div class="row">
  <code class="grow">{command}</code>
  <Button small icon="copy" aria-label="Copy {command}" onclick={() => copyText(command)}>Copy</Button>
</div>

<style>
  div {
    padding: 5px 5px 5px 10px;
    border: 1px solid var(--grid);
    border-radius: var(--radius);
    background: var(--panel);
  }
  code {
    font-size: var(--text-normal);
    overflow-wrap: anywhere;
    user-select: all;
  }
</style>
