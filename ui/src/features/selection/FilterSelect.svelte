<script lang="ts">
  import { keyOfFilter, zonesNamed, type Filter } from '../../lib/filter';
  import type { CaptureTab } from '../../lib/state';
  import { Select } from '../../lib/widgets';

  interface Props {
    tab: CaptureTab;
    label: string;
    filter: Filter;
    onchange: (filter: Filter) => void;
  }

  /** Chooses among a capture's contexts and its commonest zones. Absent where there is no choice. */
  const { tab, label, filter, onchange }: Props = $props();

  const filters = $derived.by(() => {
    const contexts = tab.contexts.length > 1 ? tab.contexts.map(({ context }) => ({ context })) : [];
    const all: Filter[] = [{}, ...[...tab.shortZoneNames.keys()].map(zonesNamed), ...contexts, filter];
    return new Map(all.map((each) => [keyOfFilter(each), each]));
  });
</script>

{#if filters.size > 1}
  <Select
    {label}
    value={keyOfFilter(filter)}
    options={[...filters].map(([value, each]) => ({ value, label: tab.filterLabel(each) }))}
    onchange={(key) => onchange(filters.get(key) ?? {})}
  />
{/if}
