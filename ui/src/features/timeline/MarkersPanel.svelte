<script lang="ts">
  import { listZones, type Marker } from '../../lib/backend';
  import { query } from '../../lib/query.svelte';
  import { rangeBetween } from '../../lib/range';
  import type { CaptureTab } from '../../lib/state';
  import { Button, DataTable, type Column } from '../../lib/widgets';
  import { bringIntoView, editMarker, markersAmong } from './markers';

  const { tab }: { tab: CaptureTab } = $props();

  const recorded = query(() => (tab.hasZoneTrack('markers') ? listZones(tab.id, 'markers') : null));
  const markers = $derived(markersAmong(recorded.value ?? [], tab.markers));

  const columns: Column<Marker>[] = [
    {
      id: 'time',
      title: 'Time',
      width: '130px',
      numeric: true,
      value: ({ time_ns }) => time_ns,
      text: ({ time_ns }) => tab.formatTime(time_ns, 1000),
    },
    { id: 'note', title: 'Note', width: 'minmax(100px, 1fr)', value: ({ text }) => text },
    { id: 'actions', title: 'Actions', width: '220px', cell: actions },
  ];

  function selectToNext(marker: Marker) {
    const next = markers.find(({ time_ns }) => time_ns > marker.time_ns);
    tab.select(rangeBetween(marker.time_ns, next?.time_ns ?? tab.durationNs));
  }
</script>

{#snippet actions(marker: Marker)}
  <Button small variant="quiet" onclick={() => selectToNext(marker)}>Select up to the next</Button>
  <Button small variant="quiet" onclick={() => editMarker(tab, marker)}>Edit…</Button>
{/snippet}

<DataTable
  label="Markers"
  rows={markers}
  {columns}
  key={(marker) => markers.indexOf(marker)}
  onselect={(marker) => bringIntoView(tab, marker.time_ns)}
  onactivate={(marker) => editMarker(tab, marker)}
/>
