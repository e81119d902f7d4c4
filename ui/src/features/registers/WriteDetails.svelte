<script lang="ts">
  import type { BitField, RegisterList } from '../../lib/backend';
  import { formatCount } from '../../lib/format';
  import { Badge, Facts, Notice, Section } from '../../lib/widgets';
  import Bits from './Bits.svelte';
  import { hex, setOf, type Line, type Listing, type Placed } from './lines';

  interface Props {
    listing: Listing;
    line: Line | undefined;
    oncounter: (symbol: string) => void;
  }

  const { listing, line, oncounter }: Props = $props();

  const bitsOf = ({ low_bit, bits }: BitField) => (bits === 1 ? `${low_bit}` : `${low_bit + bits - 1}:${low_bit}`);
  const valueOf = ({ value, bits, meaning }: BitField) => meaning ?? (bits === 1 ? `${value}` : hex(value, 1));
</script>

{#snippet written(list: RegisterList, write: Placed, against: Placed | undefined)}
  <Section title="Write {write.number}{setOf(listing, list)}">
    <h3 class={{ mono: write.name }}>{write.name ?? 'Undocumented register'}</h3>
    {#if write.slots.length > 0}
      <div>
        <p class="muted">
          {write.slots.length > 1 ? 'Filters the events of' : 'Selects the event of'}
          {write.slots.map((slot) => slot.replace(' ', '\u00a0')).join(' and ')}, {write.feeds.length > 0
            ? 'for'
            : 'which no counter reads.'}
        </p>
        {#each write.feeds as symbol (symbol)}
          <p><button type="button" class="link mono" onclick={() => oncounter(symbol)}>{symbol}</button></p>
        {/each}
      </div>
    {/if}
    <Bits value={write.value} against={against?.value} />
    {#if write.fields.length > 0}
      <table aria-label="Bit fields">
        <tbody>
          {#each write.fields.toReversed() as field (field.name)}
            <tr>
              <td class="muted figure">{bitsOf(field)}</td>
              <th class="mono" scope="row">{field.name}</th>
              <td class="mono">{valueOf(field)}</td>
            </tr>
          {/each}
        </tbody>
      </table>
    {:else}
      <p class="muted">Its bits are undocumented in the kernel's sources.</p>
    {/if}
    <Facts
      facts={write.drivers.map(({ driver, accepts }) => [
        `${driver} allow-list`,
        accepts ? 'accepts it' : 'refuses it',
      ])}
    />
  </Section>
{/snippet}

{#snippet blocks(list: RegisterList)}
  <Section title="Blocks{setOf(listing, list)}">
    {#if list.problem}<Notice tone="warning">{list.problem}</Notice>{/if}
    <ul class="stack">
      {#each list.blocks as { type, writes, used, reason }, index (index)}
        <li>
          <div class="row">
            <strong>{type}</strong>
            <span class="muted grow">{formatCount(writes, 'write')}</span>
            {#if reason}<Badge tone={used ? 'accent' : 'neutral'}>{used ? 'Used' : 'Not used'}</Badge>{/if}
          </div>
          {#if reason}<p class="muted small">{reason}</p>{/if}
        </li>
      {/each}
    </ul>
    <Facts
      facts={list.drivers.map(({ driver, refused }) => [
        `${driver} allow-list`,
        refused ? `refuses ${formatCount(refused, 'write')}` : 'accepts all',
      ])}
    />
  </Section>
{/snippet}

{#if line?.left}{@render written(listing.left, line.left, line.right)}{/if}
{#if line?.right && listing.right && (line.change !== 'same' || line.right.feeds.join() !== line.left?.feeds.join())}{@render written(
    listing.right,
    line.right,
    line.left,
  )}{/if}
{@render blocks(listing.left)}
{#if listing.right}{@render blocks(listing.right)}{/if}

<style>
  table {
    width: 100%;
    border-collapse: collapse;
  }
  td,
  th {
    padding: 1px 0;
    font-weight: 400;
    text-align: left;
  }
  td:first-child {
    width: 44px;
  }
  td:last-child {
    text-align: right;
  }
  ul {
    gap: 4px;
  }
</style>
