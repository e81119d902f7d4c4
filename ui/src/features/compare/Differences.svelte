<script lang="ts">
  import { call, type CaptureInfo, type CompareResult, type RegisterSource } from '../../lib/backend';
  import { formatCount, UNKNOWN } from '../../lib/format';
  import { query } from '../../lib/query.svelte';
  import { workbench } from '../../lib/state';
  import { Button, DataTable, EmptyState, type Column } from '../../lib/widgets';
  import { inspected } from '../registers/state.svelte';
  import { sides, titleOf } from './sides.svelte';

  const { results }: { results: CompareResult[] } = $props();

  interface Line {
    name: string;
    /** One for each side. */
    values: (string | undefined)[];
  }

  let showsAll = $state(false);

  const infos = $derived(sides.compared.flatMap(({ runs }) => workbench.find(runs[0]?.capture ?? -1)?.info ?? []));

  function sourceOf(info: CaptureInfo | undefined): RegisterSource | undefined {
    const set = info?.has_raw_reports ? info.sets[0] : undefined;
    return info && set ? { platform: info.platform, set, capture: info.id } : undefined;
  }

  const registers = query(() => {
    const left = sourceOf(infos[0]);
    const describe = async (right: RegisterSource | undefined, index: number) => {
      if (!left || !right) return undefined;
      const diff = await call('diff_registers', { left, right });
      const changed = diff.pairs.filter(({ change }) => change !== 'same').length;
      const writes = formatCount(diff.right.writes.length, 'write');
      return index === 0 || changed === 0 ? writes : `${writes}, ${formatCount(changed, 'difference')}`;
    };
    return Promise.all(infos.map(sourceOf).map(describe));
  });

  const lines = $derived.by((): Line[] => {
    const facts = infos.map(
      (info) => new Map([...info.facts, ...info.variables].map(({ name, value }) => [name, value])),
    );
    const names = new Set(facts.flatMap((map) => [...map.keys()]));
    const leftOut = new Set(results.flatMap(({ comparison }) => comparison.not_compared.map(({ symbol }) => symbol)));
    const presence = (symbol: string) =>
      infos.map(({ counters }) => {
        const counter = counters.find((counter) => counter.symbol === symbol);
        return counter && !counter.unavailable ? 'Present' : 'Absent';
      });
    return [
      { name: 'Registers', values: registers.value ?? [] },
      ...[...names].map((name) => ({ name, values: facts.map((map) => map.get(name)) })),
      ...[...leftOut].map((symbol) => ({ name: `Counter ${symbol}`, values: presence(symbol) })),
    ];
  });
  const differing = $derived(lines.filter(({ values }) => values.some((value) => value !== values[0])));

  const columns: Column<Line>[] = $derived([
    { id: 'name', title: 'Property', width: 'minmax(220px, 2fr)', value: ({ name }) => name },
    ...infos.map((_, index) => ({
      id: sides.letterAt(index),
      title: titleOf(sides.compared[index]?.index ?? index),
      width: 'minmax(160px, 1.5fr)',
      value: ({ values }: Line) => values[index] ?? UNKNOWN,
    })),
  ]);

  function showRegisters(index: number) {
    Object.assign(inspected, { source: sourceOf(infos[0]), other: sourceOf(infos[index]) });
    workbench.openPage('registers');
  }
</script>

<div class="bar">
  <label class="row grow"><input type="checkbox" bind:checked={showsAll} /> Show what is the same too</label>
  {#each infos as info, index (index)}
    {#if index > 0 && sourceOf(info) && sourceOf(infos[0])}
      <Button icon="chip" onclick={() => showRegisters(index)}>Registers of A and {sides.letterAt(index)}</Button>
    {/if}
  {/each}
</div>
<DataTable label="Differences" rows={showsAll ? lines : differing} {columns} key={({ name }) => name} sortable={false}>
  {#snippet empty()}
    <EmptyState
      icon="check"
      title="No differences"
      reason="The device, the metric set and the registers are the same."
    />
  {/snippet}
</DataTable>
