<script lang="ts">
  import { untrack } from 'svelte';
  import type { ExportRequest, ExportSubject } from '../../lib/backend';
  import { isFiltering } from '../../lib/filter';
  import { formatCount } from '../../lib/format';
  import type { CaptureTab } from '../../lib/state';
  import { attempt, Button, Dialog, Field, focusFault, NumberInput, Select } from '../../lib/widgets';
  import { comparison as comparing, scopeOf, sides, titleOf } from '../compare/sides.svelte';
  import { copyChart, save } from './actions';
  import { captureSubject, choices, exportedTracks, rowOptions, rowsFor, styleFor } from './choices';
  import { formatAmong, FORMATS, SIZES } from './formats';
  import Preview from './Preview.svelte';

  /** Without a tab, it is the comparison that is exported. */
  const { tab, onclose }: { tab: CaptureTab | null; onclose: () => void } = $props();

  // A recording moves on, and the export is of what was in view when it was asked for.
  const ranges = untrack(() => tab && { selection: tab.selection, view: tab.window, all: null });
  let extent = $state<keyof NonNullable<typeof ranges>>(ranges?.selection ? 'selection' : 'view');
  let candidate = $state(1);
  let title = $state('');
  // Asked for each time, and never remembered.
  let includePrivate = $state(false);

  const formats = $derived(
    FORMATS.filter(({ family }) =>
      tab ? family !== 'capture' || tab.info.has_raw_reports : family === 'chart' || family === 'report',
    ),
  );
  const choice = $derived(formatAmong(formats, choices.format));
  const family = $derived(choice.family);
  const isPicture = $derived(family === 'chart' || family === 'report');

  const subject: ExportSubject = $derived.by(() => {
    if (tab) return captureSubject(tab, ranges?.[extent] ?? null, family, { includePrivate });
    const runs = (side: number) => sides.compared[side]?.runs.map(scopeOf) ?? [];
    const { per, derived, warm_up_ns } = comparing;
    return {
      kind: 'comparison',
      baseline: runs(0),
      candidate: runs(candidate),
      per,
      with_derived: derived,
      warm_up_ns,
    };
  });
  const request: ExportRequest = $derived({
    subject,
    format: choice.format,
    style: styleFor(title, family),
    include_private: includePrivate,
  });

  async function submit() {
    if (focusFault()) return;
    const stem = tab?.info.name.replace(/\.[^.]*$/, '') ?? 'comparison';
    const saving = save(family === 'capture' ? `${stem}-part` : stem, choice, request);
    onclose();
    await saving;
  }
</script>

{#snippet select<Value>(
  label: string,
  value: Value,
  choose: (value: Value) => void,
  options: [NoInfer<Value>, string][],
)}
  <Field {label}>
    <Select {label} {value} onchange={choose} options={options.map(([value, label]) => ({ value, label }))} />
  </Field>
{/snippet}

{#snippet number(label: string, key: 'width' | 'height' | 'everyMs')}
  <Field {label}>
    <NumberInput
      eager
      value={choices[key]}
      faultOf={(typed) => (typed > 0 ? undefined : 'Give more than 0.')}
      onchange={(typed) => (choices[key] = typed ?? choices[key])}
    />
  </Field>
{/snippet}

<Dialog title={tab ? `Export ${tab.info.name}` : 'Export the comparison'} width={1232} height={1000} {onclose}>
  <div class="columns">
    <div class="options stack">
      <Field label="Format" hint={choice.purpose}>
        <Select
          label="Format"
          value={choice.format}
          onchange={(format) => (choices.format = format)}
          options={formats.map(({ format, label }) => ({ value: format, label }))}
        />
      </Field>

      {#if tab}
        <Field
          label="Range"
          hint={isFiltering(tab.filter) && family !== 'capture'
            ? `Filtered to: ${tab.filterLabel(tab.filter)}`
            : undefined}
        >
          <Select
            label="Range"
            bind:value={extent}
            options={[
              { value: 'selection', label: 'The selection', disabled: !ranges?.selection },
              { value: 'view', label: 'What is in view' },
              { value: 'all', label: 'The whole capture' },
            ]}
          />
        </Field>
        {#if family === 'chart'}
          {@render select('Chart', choices.chart, (chart) => (choices.chart = chart), [
            ['timeline', 'Timeline'],
            ['histogram', 'Histograms'],
            ['roofline', 'Roofline'],
          ])}
        {:else if family !== 'capture'}
          {@render select('Counters', choices.allCounters, (all) => (choices.allCounters = all), [
            [false, `The ${formatCount(exportedTracks(tab, includePrivate).flat().length, 'counter')} on the timeline`],
            [true, 'All that were measured'],
          ])}
        {/if}
      {:else if sides.compared.length > 2}
        {@render select(
          'Against the baseline',
          candidate,
          (side) => (candidate = side),
          sides.compared.slice(1).map(({ index }, at): [number, string] => [at + 1, titleOf(index)]),
        )}
      {/if}

      {#if isPicture}
        <Field label="Title"><input type="text" placeholder="From the file’s name" bind:value={title} /></Field>
        {@render select('Theme', choices.theme, (theme) => (choices.theme = theme), [
          ['app', 'Same as the app'],
          ['light', 'Light'],
          ['dark', 'Dark'],
        ])}
      {/if}
      {#if family === 'chart'}
        <Field label="Size"><Select label="Size" bind:value={choices.size} options={SIZES} /></Field>
        {#if choices.size === 'custom'}
          <div class="pair">
            {@render number('Width in pixels', 'width')}
            {@render number('Height in pixels', 'height')}
          </div>
        {/if}
      {:else if tab && family === 'data'}
        {@render select('A row for', rowsFor(tab), (rows) => (choices.rows = rows), rowOptions(tab))}
        {#if choices.rows === 'every'}
          {@render number('Bucket in ms', 'everyMs')}
        {/if}
        <label class="row"><input type="checkbox" bind:checked={choices.stats} /> Lowest and highest interval</label>
        {#if choice.format !== 'parquet'}
          <label class="row"><input type="checkbox" bind:checked={choices.absoluteTime} /> Absolute time</label>
        {/if}
      {/if}
      {#if tab ? tab.info.has_raw_reports : family === 'report'}
        <div>
          <label class="row"><input type="checkbox" bind:checked={includePrivate} /> Include private details</label>
          <p class="muted small">The whole command line, the host and other processes.</p>
        </div>
      {/if}
    </div>
    <Preview {request} {choice} />
  </div>

  {#snippet footer()}
    {#if family === 'chart'}
      <Button icon="copy" onclick={() => attempt(() => copyChart(request))}>Copy as a picture</Button>
      <span class="grow"></span>
    {/if}
    <Button onclick={onclose}>Cancel</Button>
    <Button variant="primary" onclick={() => attempt(submit)}>Export</Button>
  {/snippet}
</Dialog>

<style>
  .columns {
    display: grid;
    flex: 1;
    grid-template-columns: 264px minmax(0, 1fr);
    min-height: 0;
  }

  .options {
    gap: 12px;
    padding: 16px;
    overflow-y: auto;
    border-right: 1px solid var(--border);
  }

  .options :global(select) {
    width: 100%;
    max-width: none;
  }

  .pair {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 8px;
  }
</style>
