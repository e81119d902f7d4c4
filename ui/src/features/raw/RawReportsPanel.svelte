<script lang="ts">
  import { call, type RawField, type RawReport } from '../../lib/backend';
  import { copyText } from '../../lib/clipboard';
  import { formatExact } from '../../lib/format';
  import { query } from '../../lib/query.svelte';
  import type { CaptureTab } from '../../lib/state';
  import { Button, DataTable, Loaded, type Column } from '../../lib/widgets';
  import NoIntervals from '../selection/NoIntervals.svelte';
  import { marked } from './field.svelte';
  import HexDump from './HexDump.svelte';

  const { tab }: { tab: CaptureTab } = $props();

  const PAGE = 100;

  let skip = $derived.by(() => {
    void [tab.selection, tab.filter];
    return 0;
  });
  let chosenIndex = $state<number | null>(null);
  let fieldTable = $state<ReturnType<typeof DataTable<RawField>>>();

  // One more than is shown tells whether another page follows.
  const page = query(() => call('raw_reports', { scope: tab.scope, skip, limit: PAGE + 1 }));
  const reports = $derived(page.value?.slice(0, PAGE) ?? []);
  const report = $derived(
    reports.find(({ index }) => index === chosenIndex) ??
      reports.find(({ fields }) => fields.some(({ delta }) => delta !== null)) ??
      reports[0],
  );
  const fieldIndex = $derived(report?.fields.findIndex(({ name }) => name === marked.field) ?? -1);

  $effect(() => fieldTable?.reveal(fieldIndex));

  const grouped = (digits: string | null) =>
    digits && /^\d+$/.test(digits) ? formatExact(BigInt(digits)) : (digits ?? '');

  const reportColumns: Column<RawReport>[] = [
    { id: 'index', title: 'Report', width: '64px', numeric: true, value: ({ index }) => index },
    {
      id: 'time',
      title: 'Time',
      width: '92px',
      numeric: true,
      value: ({ time_ns }) => time_ns,
      text: ({ time_ns }) => tab.formatTime(time_ns, 1000),
    },
    { id: 'reason', title: 'Reason', width: 'minmax(60px, 1fr)', value: ({ reason }) => reason },
  ];
  const fieldColumns: Column<RawField>[] = [
    { id: 'name', title: 'Field', width: 'minmax(100px, 1.4fr)', value: ({ name }) => name },
    {
      id: 'value',
      title: 'Value',
      width: 'minmax(112px, 2fr)',
      numeric: true,
      value: ({ value }) => value,
      text: ({ name, value }) => (name === 'Report id' ? `0x${BigInt(value).toString(16)}` : grouped(value)),
    },
    {
      id: 'delta',
      title: 'Delta',
      hint: 'How far it had advanced at the next report',
      width: 'minmax(88px, 1fr)',
      numeric: true,
      value: ({ delta }) => delta,
      text: ({ delta }) => grouped(delta),
    },
  ];

  function markByte(offset: number) {
    marked.field =
      report?.fields.find((field) => offset >= field.offset && offset < field.offset + field.size)?.name ?? null;
  }
</script>

<Loaded query={page}>
  {#if !report}
    <NoIntervals {tab} />
  {:else}
    <div class="bar">
      <Button icon="chevron-left" label="Earlier reports" disabled={skip === 0} onclick={() => (skip -= PAGE)} />
      <Button
        icon="chevron-right"
        label="Later reports"
        disabled={page.value?.length !== PAGE + 1}
        onclick={() => (skip += PAGE)}
      />
      <span class="grow truncate muted figure">
        {formatExact(skip + 1)} to {formatExact(skip + reports.length)} in the {tab.selection ? 'selection' : 'capture'}
      </span>
      {#if tab.info.sets.length > 1}<span class="truncate" title="The metric set of this report">
          {report.set}
        </span>{/if}
      {#if report.context !== null}<span class="truncate muted">{tab.contextLabel(report.context)}</span>{/if}
      <Button variant="quiet" icon="copy" onclick={() => copyText(report.hex, `Copied report ${report.index}`)}>
        Copy bytes
      </Button>
    </div>
    <div class="panes">
      <div class="pane reports">
        <DataTable
          label="Reports"
          sortable={false}
          rows={reports}
          columns={reportColumns}
          key={({ index }) => index}
          selected={report.index}
          onselect={({ index }) => (chosenIndex = index)}
        />
      </div>
      <div class="pane fields">
        <DataTable
          bind:this={fieldTable}
          label="Fields"
          sortable={false}
          rows={report.fields}
          columns={fieldColumns}
          key={({ name }) => name}
          selected={marked.field}
          onselect={({ name }) => (marked.field = name)}
        />
      </div>
      <HexDump hex={report.hex} field={report.fields[fieldIndex]} onpick={markByte} />
    </div>
  {/if}
</Loaded>

<style>
  .panes {
    display: flex;
    flex: 1;
    min-height: 0;
  }
  .pane {
    display: flex;
    min-width: 0;
    border-right: 1px solid var(--grid);
  }
  .reports {
    flex: 1 0 260px;
    max-width: 380px;
  }
  .fields {
    flex: 1 0 330px;
    max-width: 520px;
  }
</style>
