<script lang="ts">
  import { tick } from 'svelte';
  import type { FormulaError } from '../../lib/backend';
  import { Highlight } from '../../lib/widgets';
  import { complete, type Completion } from './completion';

  interface Props {
    value: string;
    known: Completion[];
    error: FormulaError | null;
    /** The id of the element that says what is wrong. */
    describedBy: string;
  }

  let { value = $bindable(), known, error, describedBy }: Props = $props();

  const id = $props.id();
  let field = $state<HTMLTextAreaElement>();
  /** Where the caret is while the user types, and null once they move on. */
  let caret = $state<number | null>(null);
  let active = $state(0);

  const completion = $derived(caret === null ? null : complete(value, caret, known));
  const offered = $derived(completion?.offered ?? []);
  /** The text before, in and after the error, whose positions count code points. */
  const parts = $derived.by(() => {
    const letters = [...value, ' '];
    const start = error ? Math.min(error.start, letters.length - 1) : 0;
    const end = error ? Math.max(error.end, start + 1) : 0;
    return [letters.slice(0, start), letters.slice(start, end), letters.slice(end)].map((part) => part.join(''));
  });

  async function accept(text: string) {
    if (!completion) return;
    const { start, end } = completion;
    value = value.slice(0, start) + text + value.slice(end);
    caret = null;
    await tick();
    field?.setSelectionRange(start + text.length, start + text.length);
  }

  function onkeydown(event: KeyboardEvent) {
    const chosen = offered[active];
    if (!chosen) return;
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (step) active = (active + step + offered.length) % offered.length;
    else if (event.key === 'Enter' || event.key === 'Tab') void accept(chosen.item.text);
    else if (event.key === 'Escape') caret = null;
    else {
      if (['ArrowLeft', 'ArrowRight', 'Home', 'End'].includes(event.key)) caret = null;
      return;
    }
    event.preventDefault();
  }
</script>

<div class="stack">
  <label for={id}>Formula</label>
  <div class="editor">
    <!-- A text field cannot underline a part of itself, so a copy of its text behind it does, and gives it its height. -->
    <pre aria-hidden="true">{parts[0]}<span class="fault">{parts[1]}</span>{parts[2]}</pre>
    <textarea
      {id}
      class="mono"
      spellcheck="false"
      autocomplete="off"
      placeholder="100 * XVE_STALL / (XVE_ACTIVE + XVE_STALL)"
      aria-invalid={!!error}
      aria-describedby={describedBy}
      aria-autocomplete="list"
      aria-controls={offered.length > 0 ? `${id}-list` : undefined}
      aria-activedescendant={offered.length > 0 ? `${id}-${active}` : undefined}
      bind:this={field}
      bind:value
      oninput={(event) => ([caret, active] = [event.currentTarget.selectionStart, 0])}
      onpointerdown={() => (caret = null)}
      onblur={() => (caret = null)}
      {onkeydown}></textarea>
    {#if offered.length > 0}
      <ul id="{id}-list" role="listbox" aria-label="Completions">
        {#each offered as { item, hits }, index (item.text)}
          <li
            id="{id}-{index}"
            class="row"
            role="option"
            aria-selected={index === active}
            onpointerdown={(event) => {
              event.preventDefault();
              void accept(item.text);
            }}
          >
            <code><Highlight text={item.text} {hits} /></code>
            <span class="muted truncate">{item.detail}</span>
          </li>
        {/each}
      </ul>
    {/if}
  </div>
</div>

<style>
  .stack {
    flex: none;
    gap: 4px;
  }
  label {
    font-weight: 500;
  }
  .editor {
    position: relative;
  }
  pre,
  textarea {
    min-height: 58px;
    margin: 0;
    padding: 7px 8px;
    border: 1px solid transparent;
    font-size: var(--text-normal);
    line-height: 1.6;
    overflow-wrap: break-word;
    white-space: pre-wrap;
  }
  pre {
    color: transparent;
  }
  textarea {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    overflow: hidden;
    border-color: var(--border);
    background: none;
    resize: none;
  }
  .fault {
    background: var(--danger-soft);
    box-shadow: 0 1.5px var(--danger);
  }
  ul {
    position: absolute;
    top: calc(100% + 2px);
    right: 0;
    left: 0;
    z-index: 2;
    padding: 4px;
    border: 1px solid var(--border);
    border-radius: 7px;
    background: var(--raised);
    box-shadow: var(--shadow);
  }
  li {
    justify-content: space-between;
    gap: 16px;
    height: var(--row-height);
    padding: 0 6px;
    border-radius: 4px;
    cursor: pointer;
  }
  li:is(:hover, [aria-selected='true']) {
    background: var(--accent-soft);
  }
</style>
