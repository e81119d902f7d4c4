<script lang="ts">
  import type { Cure } from '../backend';
  import { wordCure } from '../problem';
  import Prose from './Prose.svelte';
  import ShellCommand from './ShellCommand.svelte';

  const { cure }: { cure: Cure } = $props();

  const words = $derived(cure.kind === 'run' ? `To ${cure.purpose}, run this in a terminal:` : wordCure(cure));
</script>

{#if words}<p class="muted"><Prose text={words} /></p>{/if}
{#if cure.kind === 'run'}<ShellCommand command={cure.command} />{/if}
