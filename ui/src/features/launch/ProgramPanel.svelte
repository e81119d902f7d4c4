<script lang="ts">
  import { call, type LaunchStatus } from '../../lib/backend';
  import { query } from '../../lib/query.svelte';
  import type { CaptureTab } from '../../lib/state';
  import { Badge, CommandButton, EmptyState, Loaded } from '../../lib/widgets';

  const { tab }: { tab: CaptureTab } = $props();

  const REFRESH_MS = 500;
  const AT_END_PX = 8;
  const TERMINAL_CODES = new RegExp(`${String.fromCharCode(27)}\\[[0-9;?]*[A-Za-z]`, 'g');

  let refreshes = $state(0);
  const status = query(() => (void refreshes, call('launch_status', { capture: tab.info.id })));
  const text = $derived(status.value?.output.text.replace(TERMINAL_CODES, '') ?? '');

  // A program, or a child of it, can go on printing after the capture has stopped growing.
  $effect(() => {
    if (!status.value || status.value.output.is_complete) return;
    const timer = setTimeout(() => refreshes++, REFRESH_MS);
    return () => clearTimeout(timer);
  });

  let followsEnd = true;

  function keepAtEnd(box: HTMLElement) {
    if (text && followsEnd) box.scrollTop = box.scrollHeight;
  }

  function stateOf({ ending, exit_status }: LaunchStatus) {
    if (tab.info.live) return { tone: 'accent', label: 'Running' } as const;
    if (exit_status === 0) return { tone: 'neutral', label: 'Exited with status 0' } as const;
    if (exit_status !== null) return { tone: 'danger', label: `Exited with status ${exit_status}` } as const;
    const label = (ending ?? 'ended').replace(/^the command /, '').replace(/^./, (first) => first.toUpperCase());
    return { tone: label.startsWith('Failed') ? 'danger' : 'neutral', label } as const;
  }
</script>

<div class="bar">
  {#if status.value}
    {const { tone, label } = $derived(stateOf(status.value))}
    <span class="row" role="status" aria-label="Program"><Badge {tone}>{label}</Badge></span>
  {/if}
  <code class="grow truncate">{tab.info.facts.find(({ name }) => name === 'Command')?.value}</code>
  <CommandButton id="diagnose-program" variant="quiet">Diagnose it</CommandButton>
  <CommandButton id="run-again" variant="quiet">Run again</CommandButton>
  <CommandButton id="run-again-and-compare">Run again and compare</CommandButton>
</div>
<Loaded query={status}>
  {#snippet children({ output })}
    {#if text}
      <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
      <div
        class="output"
        role="region"
        aria-label="Output"
        tabindex="0"
        {@attach keepAtEnd}
        onscroll={({ currentTarget: box }) =>
          (followsEnd = box.scrollHeight - box.scrollTop - box.clientHeight < AT_END_PX)}
      >
        {#if output.is_cut}<p class="muted small">Earlier output was dropped.</p>{/if}
        <pre>{text}</pre>
      </div>
    {:else}
      <EmptyState title="No output" reason="The program has printed nothing{output.is_complete ? '' : ' yet'}." />
    {/if}
  {/snippet}
</Loaded>

<style>
  .output {
    flex: 1;
    min-height: 0;
    padding: 6px 12px;
    overflow: auto;
  }
  pre {
    margin: 0;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
</style>
