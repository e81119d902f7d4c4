<script lang="ts">
  import { call, type UnsettledColumn } from '../../lib/backend';
  import { reportError, Segmented } from '../../lib/widgets';

  const { columns }: { columns: UnsettledColumn[] } = $props();

  const RULES = [
    { value: 'sum', label: 'Add up' },
    { value: 'time_weighted_mean', label: 'Average' },
  ] as const;

  function settle(symbol: string, rule: UnsettledColumn['rule']) {
    if (rule) call('settle_column', { symbol, rule }).catch(reportError);
  }
</script>

<p class="muted">The file does not say. Add up a count, and average a level such as a load or a temperature.</p>
<ul>
  {#each columns as { symbol, rule } (symbol)}
    <li>
      <span>{symbol}</span>
      <Segmented label={symbol} options={RULES} bind:value={() => rule, (chosen) => settle(symbol, chosen)} />
    </li>
  {/each}
</ul>

<style>
  li {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 12px;
    margin-top: 4px;
    overflow-wrap: anywhere;
  }
</style>
