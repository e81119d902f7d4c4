<script lang="ts">
  import { call, type Formula } from '../../lib/backend';
  import { formatValue } from '../../lib/format';
  import { query } from '../../lib/query.svelte';
  import { ask, type CaptureTab } from '../../lib/state';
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
  let draft = $state(structuredClone(BLANK));
  /** The symbol under which the draft is already saved. */
  let replaces = $state<string>();
  let changes = $state(0);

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
    draft = structuredClone(counter ?? BLANK);
    replaces = counter?.symbol;
  }

  async function save() {
    const [counter, shown] = [$state.snapshot(draft), tab];
    await call('save_user_counter', { counter, replaces });
    onclose();
    toast(`Saved ${counter.symbol}`);
    shown?.update(await call('capture_info', { capture: shown.id }));
    shown?.tracks.show(counter.symbol);
  }

  async function remove(symbol: string) {
    if (!(await ask('Delete this counter?', `${symbol} will be gone from every capture.`, ['Delete']))) return;
    await call('remove_user_counter', { symbol });
    edit(null);
    changes++;
  }
</script>

<Dialog title="Your own counters" width={820} height={500} {onclose}>
  <div class="panes">
    <nav class="fill" aria-label="Saved counters">
      <button type="button" class="truncate link" aria-current={!replaces} onclick={() => edit(null)}>
        New counter
      </button>
      <Loaded query={saved}>
        {#snippet children(counters)}
          {#each counters as counter (counter.symbol)}
            <button
              type="button"
              class="truncate"
              aria-current={counter.symbol === replaces}
              onclick={() => edit(counter)}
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
    <Button onclick={onclose}>Cancel</Button>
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
