<script lang="ts">
  import { call, type RawField, type RawReport } from '../../lib/backend';
  import { copyText } from '../../lib/clipboard';
  import { formatExact } from '../../lib/format';
  import { query } from '../../lib/query.svelte';
  import type { CaptureTab } from '../../lib/state';
  import { Badge, Button, DataTable, Loaded, type Column } from '../../lib/widgets';
  import NoIntervals from '../selection/NoIntervals.svelte';
  import { holdsByte } from './bytes';
  import { marked } from './field.svelte';
  import HexDump from './HexDump.svelte';

  const { tab }: { tab: CaptureTab } = $props();

  const PAGE = 100;
  const [DIGIT_PX, COMMA_PX, CELL_PADDING_PX, PANE_MARGIN_PX] = [8, 4, 16, 20];

  let skip = $derived.by(() => {
    void [tab.selection, tab.filter];
    return 0;
  });
  let chosenIndex = $state<number | null>(null);
  let fieldTable = $state<ReturnType<typeof DataTable<RawField>>>();

  // One more than is shown tells whether another page follows.
  const page = query(() => call('raw_reports', { scope: tab.scope, skip, limit: PAGE + 1 }));
  const nextPage = $derived(page.value?.filter(({ closes }) => !closes)[PAGE]);
  const reports = $derived(page.value?.filter(({ index }) => index < (nextPage?.index ?? Infinity)) ?? []);
  const report = $derived(reports.find(({ index }) => index === chosenIndex) ?? reports[0]);
  const fieldIndex = $derived(report?.fields.findIndex(({ name }) => name === marked.field) ?? -1);

  $effect(() => fieldTable?.reveal(fieldIndex));

  const grouped = (digits: string | null) =>
    digits && /^\d+$/.test(digits) ? formatExact(BigInt(digits)) : (digits ?? '');

  /** As wide as its longest figure, whose digits are all of one width and whose commas are narrower. */
  function figures<Row>(title: string, rows: readonly Row[], text: (row: Row) => string, leastPx = 0) {
    const widthOf = (figure: string) =>
      Array.from(figure).reduce((px, sign) => px + (sign === ',' ? COMMA_PX : DIGIT_PX), 0);
    const px = Math.ceil(Math.max(leastPx, ...rows.map((row) => widthOf(text(row))))) + CELL_PADDING_PX;
    return { id: title, title, width: `${px}px`, numeric: true, text };
  }

  const valueText = ({ name, value }: RawField) =>
    name === 'Report id' ? `0x${BigInt(value).toString(16)}` : grouped(value);
  const fields = $derived(report?.fields ?? []);

  const reportColumns: Column<RawReport>[] = $derived([
    { ...figures('Report', reports, ({ index }) => formatExact(index), 38), value: ({ index }) => index },
    { ...figures('Time', reports, ({ time_ns }) => tab.formatTime(time_ns, 1000)), value: ({ time_ns }) => time_ns },
    { id: 'reason', title: 'Reason', width: 'minmax(96px, 1fr)', value: ({ reason }) => reason, cell: reason },
  ]);
  const fieldColumns: Column<RawField>[] = $derived([
    { id: 'name', title: 'Field', width: 'minmax(100px, 1fr)', value: ({ name }) => name },
    { ...figures('Value', fields, valueText), value: ({ value }) => value },
    {
      ...figures('Delta', fields, ({ delta }) => grouped(delta), 72),
      hint: 'How far it had advanced at the next report',
      value: ({ delta }) => delta,
    },
  ]);

  const leastWidth = (columns: { width: string }[]) =>
    `${columns.reduce((px, { width }) => px + parseInt(width.replace('minmax(', '')), PANE_MARGIN_PX)}px`;

  function markByte(offset: number) {
    marked.field = fields.find((field) => holdsByte(field, offset))?.name ?? null;
  }
</script>

{#snippet reason({ reason, closes }: RawReport)}
  <span class="truncate" title={reason}>{reason}</span>
  {#if closes}<Badge title="It ends the interval before it and starts none here, so it has no deltas">end</Badge>{/if}
{/snippet}

<Loaded query={page}>
  {#if !report}
    <NoIntervals {tab} />
  {:else}
    <div class="bar">
      <Button icon="chevron-left" label="Earlier reports" disabled={skip === 0} onclick={() => (skip -= PAGE)} />
      <Button icon="chevron-right" label="Later reports" disabled={!nextPage} onclick={() => (skip += PAGE)} />
      <span class="grow truncate muted figure">
        Reports {formatExact(reports[0]?.index)} to {formatExact(reports.at(-1)?.index)}, in the {tab.selection
          ? 'selection'
          : 'capture'}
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
      <div class="pane reports" style:width={leastWidth(reportColumns)}>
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
      <div class="pane fields" style:width={leastWidth(fieldColumns)}>
        <DataTable
          bind:this={fieldTable}
          label="Fields"
          sortable={false}
          rows={fields}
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
    flex: 1 0 auto;
    border-right: 1px solid var(--grid);
  }
  .reports {
    max-width: 380px;
  }
  .fields {
    max-width: 560px;
  }
</style>
