<script lang="ts">
  import type { RegisterList, WiredCounter } from '../../lib/backend';
  import { Section } from '../../lib/widgets';
  import { hex, MEANINGS, placed, setOf, type CounterLine, type Listing, type Side } from './lines';

  interface Props {
    listing: Listing;
    line: CounterLine | undefined;
    /** `number` is its place in the programming order of that side. */
    onwrite: (side: Side, number: number) => void;
  }

  const { listing, line, onwrite }: Props = $props();
</script>

{#snippet wired(side: Side, list: RegisterList, counter: WiredCounter)}
  <Section title="{counter.name}{setOf(listing, list)}">
    <p class="mono">{counter.equation}</p>
    {#if counter.writes.length > 0}
      <ul aria-label="Writes that feed it">
        {#each counter.writes.flatMap((at) => placed(list, at) ?? []) as { number, name, address, value } (number)}
          <li class="row mono">
            <button type="button" class="link grow truncate" onclick={() => onwrite(side, number)}>
              {name ?? hex(address)}
            </button>
            <span class={{ muted: value === 0 }}>{hex(value)}</span>
          </li>
        {/each}
      </ul>
    {:else}
      <p class="muted">
        {list.is_wired ? 'No write of this set feeds it.' : 'Before Xe2, no source says which writes feed it.'}
      </p>
    {/if}
  </Section>
{/snippet}

{#if !line}
  <p class="lead muted">Choose a counter to see its equation and the writes that feed it.</p>
{:else if line.change !== 'same'}
  <p class="lead">{MEANINGS[line.change]}</p>
{/if}
{#if line?.left}{@render wired('left', listing.left, line.left)}{/if}
{#if line?.right && listing.right}{@render wired('right', listing.right, line.right)}{/if}

<style>
  .lead {
    padding: 10px 12px 0;
  }
  li {
    height: 20px;
    white-space: nowrap;
  }
</style>
