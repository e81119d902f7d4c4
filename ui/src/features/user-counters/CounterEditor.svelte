<script lang="ts" module>
  import { persisted } from '../../lib/state';

  /** What was typed when the user last left the editor by any way but Save or Cancel, and the saved counter under it. */
  const left = persisted('counter-draft', { drafts: [] as { draft: Formula; original: Formula | null }[] });
</script>

<script lang="ts">
  import { call, onEvent, type Formula } from '../../lib/backend';
  import { formatValue } from '../../lib/format';
  import { query } from '../../lib/query.svelte';
  import { ask, workbench, type CaptureTab } from '../../lib/state';
  import { isSame } from '../../lib/state/saving.svelte';
  import { attempt, Button, Dialog, Field, Loaded, Notice, Select, toast } from '../../lib/widgets';
  import { completionsFor, quoted } from './completion';
  import FormulaInput from './FormulaInput.svelte';

  /** `tab` supplies the names to complete and a value to show. */
  const { tab, onclose }: { tab: CaptureTab | undefined; onclose: () => void } = $props();

  const BLANK: Formula = {
    symbol: '',
    name: '',
    description: '',
    unit: 'number',
    kind: null,
    groups: ['My counters'],
    formula: '',
    inferred: false,
    hidden: false,
  };
  const UNITS = ['number', 'percent', 'events', 'bytes', 'gbps', 'cycles', 'hz', 'ns', 'pixels', 'threads'];
  const KINDS: { value: Formula['kind']; label: string }[] = [
    { value: null, label: 'As the formula implies' },
    { value: 'count', label: 'A count, drawn per second' },
    { value: 'ratio', label: 'A ratio, drawn as it is' },
  ];

  const id = $props.id();
  const [resumed] = $state.snapshot(left.drafts);
  let draft = $state({ ...structuredClone(BLANK), ...resumed?.draft });
  /** The saved counter that the draft will replace. */
  let original = $state.raw(resumed?.original ?? null);
  const replaces = $derived(original?.symbol);
  const isEdited = $derived(!isSame($state.snapshot(draft), original ?? BLANK));
  let changes = $state(0);

  $effect(() => onEvent('counters_changed', () => changes++));
  const saved = query(() => {
    void changes;
    return call('user_counters', {});
  });
  const check = query(() => {
    const counter = $state.snapshot(draft);
    return counter.formula.trim() || counter.symbol
      ? call('check_user_counter', { counter, replaces, scope: tab?.scope })
      : null;
  });
  const error = $derived(draft.formula.trim() ? (check.value?.error ?? null) : null);
  const known = $derived(completionsFor(tab?.info).filter(({ text }) => text !== quoted(replaces ?? '')));

  function edit(counter: Formula | null) {
    [draft, original] = [structuredClone(counter ?? BLANK), counter];
  }

  async function choose(counter: Formula | null) {
    const message = `Your changes to ${draft.symbol || 'the new counter'} are not saved.`;
    if (!isEdited || (await ask('Discard your changes?', message, ['Discard']))) edit(counter);
  }

  function close(keepsDraft: boolean) {
    left.drafts = keepsDraft ? [{ draft: $state.snapshot(draft), original }] : [];
    if (keepsDraft) toast('Your counter is not saved yet. It waits in the editor.');
    onclose();
  }

  async function save() {
    const [counter, shown] = [$state.snapshot(draft), tab];
    await call('save_user_counter', { counter, replaces, from: original ?? undefined });
    close(false);
    toast(`Saved ${counter.symbol}`);
    await workbench.showCapturesAfresh(false);
    shown?.tracks.show(counter.symbol);
  }

  async function remove(symbol: string) {
    const users = await call('users_of_counter', { symbol });
    const harm = users.length > 0 ? ` It is used by ${users.join(', ')}, which will stop working.` : '';
    if (!(await ask('Delete this counter?', `${symbol} will be gone from every capture.${harm}`, ['Delete']))) return;
    await call('remove_user_counter', { symbol, force: users.length > 0 });
    edit(null);
  }
</script>

<Dialog title="Your own counters" width={820} height={500} onclose={() => close(isEdited)}>
  <div class="panes">
    <nav class="fill" aria-label="Saved counters">
      <button type="button" class="truncate link" aria-current={!replaces} onclick={() => choose(null)}>
        New counter
      </button>
      <Loaded query={saved}>
        {#snippet children(counters)}
          {#each counters as counter (counter.symbol)}
            <button
              type="button"
              class="truncate"
              aria-current={counter.symbol === replaces}
              onclick={() => choose(counter)}
            >
              {counter.name || counter.symbol}
            </button>
          {/each}
        {/snippet}
      </Loaded>
    </nav>
    <div class="stack form">
      <div class="pair">
        <Field label="Symbol">
          <input type="text" class="mono" placeholder="StallShare" spellcheck="false" bind:value={draft.symbol} />
        </Field>
        <Field label="Name"><input type="text" placeholder="Optional" bind:value={draft.name} /></Field>
      </div>
      <FormulaInput bind:value={draft.formula} {known} {error} describedBy={id} />
      <div {id} class="stack verdict" role="status">
        {#if draft.symbol && check.value?.symbol_problem}<Notice tone="warning">
            {check.value.symbol_problem}
          </Notice>{/if}
        {#if check.error}
          <Notice tone="warning">{check.error}</Notice>
        {:else if error}
          <Notice tone="warning">
            {error.message}
            {#if check.value?.can_save}<p class="muted">
                You can still save it, for captures that have its inputs.
              </p>{/if}
          </Notice>
        {:else if tab && check.value && draft.formula.trim()}
          <p>
            <strong class="figure">{formatValue(check.value.value, draft.unit)}</strong>
            <span class="muted">over {tab.selection ? 'the selection' : `all of ${tab.info.name}`}</span>
          </p>
        {:else}
          <p class="muted">
            Counters, <code>$DeviceVariables</code>, <code>+ - * /</code>, comparisons, <code>if(c, a, b)</code>,
            <code>min max sum mean abs</code>. A division by zero is unknown.{tab
              ? ''
              : ' Open a capture to have its names completed.'}
          </p>
        {/if}
      </div>
      <div class="pair">
        <Field label="Unit">
          <Select
            label="Unit"
            bind:value={draft.unit}
            options={[...new Set([...UNITS, draft.unit])].map((unit) => ({ value: unit, label: unit }))}
          />
        </Field>
        <Field label="Kind"><Select label="Kind" bind:value={draft.kind} options={KINDS} /></Field>
      </div>
      <Field label="Description"><input type="text" placeholder="Optional" bind:value={draft.description} /></Field>
    </div>
  </div>
  {#snippet footer()}
    {#if replaces}<Button variant="danger" icon="trash" onclick={() => attempt(() => remove(replaces ?? ''))}>
        Delete
      </Button>{/if}
    <span class="grow"></span>
    <Button onclick={() => close(false)}>Cancel</Button>
    <Button variant="primary" disabled={!check.value?.can_save} onclick={() => attempt(save)}>Save</Button>
  {/snippet}
</Dialog>

<style>
  .panes {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / 200px minmax(0, 1fr);
    min-height: 0;
  }
  nav {
    padding: 6px;
    overflow: auto;
    border-right: 1px solid var(--grid);
    background: var(--panel);
  }
  nav button {
    flex: none;
    height: var(--control-height);
    padding: 0 10px;
    border-radius: var(--radius);
    text-decoration: none;
  }
  nav button:hover {
    background: var(--hover);
  }
  nav button[aria-current='true'] {
    background: var(--accent-soft);
  }
  .form {
    gap: 12px;
    padding: 16px;
    overflow: auto;
  }
  .pair {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 12px;
  }
  .verdict {
    flex: 1 0 auto;
    min-height: 50px;
    margin-top: -4px;
  }
  strong {
    margin-right: 4px;
    font-size: var(--text-large);
  }
</style>
