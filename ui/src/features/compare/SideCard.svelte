<script lang="ts">
  import { formatCount } from '../../lib/format';
  import { session, workbench, type CaptureTab } from '../../lib/state';
  import { Badge, Button, Icon, openMenu, Select, SimulatedBadge, Swatch } from '../../lib/widgets';
  import FilterSelect from '../selection/FilterSelect.svelte';
  import { sourcesMenu } from './actions';
  import Milliseconds from './Milliseconds.svelte';
  import { colorOfSide, selectedIn, sides, titleOf, type Run, type Side } from './sides.svelte';

  const { side, index }: { side: Side; index: number } = $props();

  /** Where a range is open-ended. */
  const FOREVER_NS = Number.MAX_SAFE_INTEGER;

  const title = $derived(titleOf(index));
  const tabs = $derived(side.runs.flatMap(({ capture }) => workbench.find(capture) ?? []));
  const isAlone = $derived(side.runs.length === 1);
  const range = $derived(side.runs[0]?.range ?? { start_ns: 0, end_ns: FOREVER_NS });
  const captures = $derived(workbench.tabs.map((tab) => ({ value: tab.id, label: workbench.titleOf(tab) })));

  const nameOfAbsent = (id: number) => session.info?.absent.find(({ capture }) => capture === id)?.name ?? 'A capture';

  const replace = (at: number, run: Run) => sides.setRuns(index, side.runs.with(at, run));

  function setRange(startNs: number, endNs: number) {
    const range = startNs === 0 && endNs === FOREVER_NS ? null : { start_ns: startNs, end_ns: endNs };
    sides.setRuns(
      index,
      side.runs.map((run) => ({ ...run, range })),
    );
  }

  function fillHole(at: number, found: Run[]) {
    const range = side.runs[at]?.range ?? null;
    sides.setRuns(index, side.runs.toSpliced(at, 1, ...found.map((run) => ({ ...run, range }))));
  }

  function addRuns(added: Run[]) {
    sides.setRuns(index, [...side.runs, ...added.map((run) => ({ ...run, range: side.runs[0]?.range ?? null }))]);
  }

  function showMenu(event: MouseEvent) {
    const only = side.runs.length === 1 ? tabs[0] : undefined;
    openMenu(event, [
      { label: 'Make this the baseline', icon: 'compare', disabled: index === 0, run: () => sides.makeBaseline(index) },
      {
        label: "Use the capture's selection",
        icon: 'filter',
        disabled: !only?.selection,
        run: () => only && replace(0, selectedIn(only)),
      },
      { label: 'Remove', icon: 'trash', run: () => sides.setRuns(index, []) },
    ]);
  }
</script>

{#snippet filterChooser(tab: CaptureTab, at: number, widthPx: number)}
  <FilterSelect
    {tab}
    label="Filter {at + 1} of {title}"
    --max-width="{widthPx}px"
    filter={side.runs[at]?.filter ?? {}}
    onchange={(filter) => replace(at, { capture: tab.id, range: side.runs[at]?.range ?? null, filter })}
  />
{/snippet}

{#snippet hole(text: string, at: number)}
  <span class="row grow hole" title={text}><Icon name="warning" size={12} /><span class="truncate">{text}</span></span>
  <Button
    small
    onclick={(event) =>
      openMenu(
        event,
        sourcesMenu((runs) => fillHole(at, runs), tabs),
      )}
  >
    Choose…
  </Button>
{/snippet}

<section class="stack" aria-label={title}>
  <div class="row">
    <Swatch color={colorOfSide(index)} />
    <h2>{title}</h2>
    <span class="grow row">
      {#if tabs.some((tab) => tab.info.live)}
        <Badge tone="danger">Recording</Badge>
      {:else if tabs.some((tab) => tab.info.simulated)}
        <SimulatedBadge />
      {/if}
    </span>
    <Button small variant="quiet" icon="more" label="More for {title}" onclick={showMenu} />
  </div>

  {#each side.runs as { capture, range }, at (at)}
    {const tab = $derived(workbench.find(capture))}
    <div class={isAlone && tab ? 'stack' : 'row'}>
      {#if tab}
        <Select
          label="Capture {at + 1} of {title}"
          --max-width={isAlone
            ? '239px'
            : tab.contexts.length > 1 || tab.namedZoneTracks.length > 0
              ? '116px'
              : '210px'}
          value={tab.id}
          options={captures}
          onchange={(id) => replace(at, { capture: id, range, filter: {} })}
        />
        {#if !isAlone}{@render filterChooser(tab, at, 90)}{/if}
      {:else}
        {@render hole(`${nameOfAbsent(capture)} is not open`, at)}
      {/if}
      {#if !isAlone}
        <Button
          small
          variant="quiet"
          icon="close"
          label="Remove run {at + 1} of {title}"
          onclick={() => sides.setRuns(index, side.runs.toSpliced(at, 1))}
        />
      {/if}
    </div>
  {:else}
    <div class="row">{@render hole('None is chosen', 0)}</div>
  {/each}

  <div class="row">
    <span class="grow muted">From</span>
    <Milliseconds
      label="Start of {title}"
      placeholder="start"
      min={0}
      ns={range.start_ns || null}
      onchange={(ns) => setRange(ns ?? 0, range.end_ns)}
    />
    <span class="muted">to</span>
    <Milliseconds
      label="End of {title}"
      placeholder="end"
      min={0}
      ns={range.end_ns === FOREVER_NS ? null : range.end_ns}
      onchange={(ns) => setRange(range.start_ns, ns ?? FOREVER_NS)}
    />
    <span class="muted">ms</span>
  </div>
  <div class="row">
    <div class="grow row">
      {#if tabs[0] && isAlone}
        {@render filterChooser(tabs[0], 0, 150)}
      {:else}
        <span class="muted small">{formatCount(side.runs.length, 'run')}</span>
      {/if}
    </div>
    <button type="button" class="link small" onclick={(event) => openMenu(event, sourcesMenu(addRuns, tabs))}>
      Add a repeat…
    </button>
  </div>
</section>

<style>
  section {
    gap: 6px;
    padding: 8px 12px 10px;
    border-bottom: 1px solid var(--grid);
  }
  .hole {
    color: var(--warning);
  }
  h2 {
    font-size: var(--text-normal);
    white-space: nowrap;
  }
</style>
