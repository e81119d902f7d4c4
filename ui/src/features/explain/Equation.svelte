<script lang="ts">
  import type { ExplainNode, Explanation } from '../../lib/backend';
  import { formatExact } from '../../lib/format';
  import { infix, steps } from './infix';

  interface Props {
    explanation: Explanation;
    /** What the capture's raw inputs are called. */
    rawKind: string;
    /** What following a node does, if it leads anywhere. */
    linkOf: (node: ExplainNode) => { hint: string; follow: () => void } | undefined;
  }

  const { explanation, rawKind, linkOf }: Props = $props();

  const kinds: Record<string, string> = $derived({ raw: rawKind, variable: 'device', counter: 'counter' });
  const MAX_INDENT = 8;

  /** A JSON number is rounded past 2^53, so raw deltas also come as text. */
  function valueOf({ kind, label, value }: ExplainNode): string {
    const digits = kind === 'raw' ? explanation.raw.find(({ name }) => name === label)?.value : undefined;
    return formatExact(digits && /^\d+$/.test(digits) ? BigInt(digits) : value);
  }

  const named = (node: ExplainNode) => infix(node, ({ label }) => label.replaceAll(' ', '\u00a0'));
  const filled = (node: ExplainNode) => infix(node, (leaf) => (leaf.kind === 'constant' ? leaf.label : valueOf(leaf)));
</script>

<div class="equation mono">
  <p>{named(explanation.tree)}</p>
  {#if explanation.tree.kind === 'operator'}<p class="muted">= {filled(explanation.tree)}</p>{/if}
  <p>= <strong>{formatExact(explanation.value)}</strong></p>
</div>
<ol aria-label="Steps">
  {#each steps(explanation.tree) as { node, depth }, index (index)}
    {const link = $derived(linkOf(node))}
    <li class="row" data-kind={node.kind}>
      <span class="indent" style:width="{Math.min(depth, MAX_INDENT) * 9}px"></span>
      {#if link}
        <button type="button" class="link mono truncate" title={link.hint} onclick={link.follow}>{node.label}</button>
      {:else}
        <span class={['mono truncate', { muted: node.kind === 'operator' }]} title={named(node)}>{named(node)}</span>
      {/if}
      <span class="kind muted truncate">{kinds[node.kind]}</span>
      <span class="figure">{valueOf(node)}</span>
    </li>
  {/each}
</ol>

<style>
  .equation {
    display: grid;
    gap: 4px;
    padding: 8px 10px;
    border-radius: var(--radius);
    background: var(--panel);
    overflow-wrap: anywhere;
  }
  li {
    gap: 4px;
    height: 21px;
  }
  li:hover {
    background: var(--hover);
  }
  .indent {
    flex: none;
    height: 100%;
    background: repeating-linear-gradient(to right, transparent 0 2px, var(--border) 2px 3px, transparent 3px 9px);
  }
  .kind {
    flex: 1 1 0;
    font-size: 10px;
  }
</style>
