<script lang="ts">
  import { untrack } from 'svelte';
  import { fetchIntervals, type NamedZone, type TimeRange, type ZoneTrack } from '../../lib/backend';
  import { filterFor, leavesOut } from '../../lib/filter';
  import { formatCount } from '../../lib/format';
  import { lengthOf } from '../../lib/range';
  import { showInspectorPanel } from '../../lib/state';
  import { attempt, openMenu, Swatch } from '../../lib/widgets';
  import { Fetcher } from './fetcher.svelte';
  import { zoneLoader } from './loaders';
  import Readout from './Readout.svelte';
  import Row from './Row.svelte';
  import type { ZoneStrip } from './scene';
  import { stretchesOf, zoneAt } from './stretches';
  import type { Surface } from './surface.svelte';
  import type { Viewport } from './viewport.svelte';
  import { zonePacker } from './zone-packing';
  import { ZONE_INSET_PX, ZONE_ROW_PX } from './zone-paint';

  const { track, viewport, surface }: { track: ZoneTrack; viewport: Viewport; surface: Surface } = $props();

  const REACH_PX = 2;
  const MAX_INTERVALS_IN_A_PERIOD = 4096;

  const { id, role } = untrack(() => track);
  const { tab } = untrack(() => viewport);
  const isAnalysed = role === 'bottlenecks';
  // A fetcher for each row, so that a slow track holds up no other.
  const fetcher = new Fetcher(
    untrack(() => viewport),
    () => zoneLoader(tab),
    { ahead: () => (isAnalysed ? [id] : []), isCostly: isAnalysed, isWholeSpare: true },
  );
  const stretches = $derived(stretchesOf(fetcher.layersOf(id)));

  const height = $derived(Math.max(1, track.rows) * ZONE_ROW_PX + 2 * ZONE_INSET_PX - 1);

  // The analysis nearly always finds something in a recording and seldom in a table. Assuming so keeps the tracks still.
  const expectsZones = $derived(!isAnalysed || tab.info.live || (tab.info.has_raw_reports && !fetcher.wholeOf(id)));
  const isShown = $derived(expectsZones || stretches.some(({ zones }) => zones.length > 0) || !!fetcher.error);

  let pointerRow = $state<number | null>(null);
  const hovered = $derived(
    pointerRow === null || tab.hoverNs === null
      ? undefined
      : zoneAt(stretches, pointerRow, tab.hoverNs, REACH_PX * viewport.nsPerPixel),
  );

  function onpointermove({ clientY, currentTarget }: PointerEvent) {
    const y = clientY - (currentTarget as HTMLElement).getBoundingClientRect().top - ZONE_INSET_PX;
    pointerRow = Math.max(0, Math.min(track.rows - 1, Math.floor(y / ZONE_ROW_PX)));
  }

  const pack = $derived.by(() => {
    const { filter } = tab;
    return zonePacker((name) => ({
      kind: name.kind,
      label: name.short_name,
      color: tab.zoneColor(name),
      faded: (name.kind === 'context' && name.key === 'idle') || leavesOut(filter, name),
    }));
  });
  const strip: ZoneStrip = $derived({
    kind: 'zones',
    layers: fetcher.layersOf(id).map(pack),
    hovered: hovered && { row: hovered.row, start_ns: hovered.start_ns },
  });
  const paint = untrack(() => surface).strip(() => strip);

  function detailsOf(zone: NamedZone): string {
    const length = tab.formatLength(lengthOf(zone));
    if (zone.count > 1) return `and ${formatCount(zone.count - 1, 'other zone')} in ${length}`;
    const { name, facts } = zone.name;
    return [length, ...(isAnalysed ? [name] : facts.map((fact) => `${fact.name} ${fact.value}`))].join(', ');
  }

  /** A piece of the lane may be a mere share of an interval, and a selection holds only the intervals that start in it. */
  async function fromItsInterval({ start_ns, end_ns }: TimeRange): Promise<TimeRange> {
    const longestNs = Math.ceil(tab.info.period_ns ?? (2 * tab.durationNs) / tab.reports);
    const scope = { capture: tab.id, from_ns: Math.max(0, start_ns - longestNs), to_ns: start_ns + 1 };
    const before = await fetchIntervals({ scope, counters: [], limit: MAX_INTERVALS_IN_A_PERIOD });
    return { start_ns: before.start_ns[before.end_ns.findIndex((ns) => ns > start_ns)] ?? start_ns, end_ns };
  }

  async function select(zone: NamedZone | undefined) {
    if (tab.following) viewport.jumpTo(viewport.range);
    tab.select(zone && isAnalysed ? await fromItsInterval(zone) : (zone ?? null));
    if (zone) tab.focusedZoneTrack = id;
    if (zone && isAnalysed) showInspectorPanel('findings');
  }

  function oncontextmenu(event: MouseEvent) {
    const zone = hovered;
    if (!zone) return;
    const filter = zone.count === 1 ? filterFor(tab.info, zone.name) : null;
    const these = zone.count === 1 ? 'this zone' : 'these zones';
    openMenu(event, [
      { label: `Select ${these}`, run: () => select(zone) },
      { label: `Zoom to ${these}`, icon: 'zoom-in', run: () => tab.zoomTo(zone) },
      ...(filter
        ? [
            {
              label: `Show only ${zone.name.short_name}`,
              checked: tab.hasFilter(filter),
              run: () => tab.toggleFilter(filter),
            },
          ]
        : []),
    ]);
  }
</script>

{#if isShown}
  <Row {height} role="group" aria-label={track.name} data-zones={role}>
    {#snippet label()}
      <div class="row grow muted name" title={fetcher.error ?? track.name}>
        <span class="grow truncate">{track.name}{fetcher.error ? ' (not available)' : ''}</span>
        {#if track.process && !track.name.includes(String(track.process.pid))}<span
            class="small figure"
            title="Process id"
          >
            pid {track.process.pid}
          </span>{/if}
      </div>
    {/snippet}
    <div
      class={{ pointing: hovered }}
      data-plot="zones"
      role="presentation"
      {@attach () => fetcher.keepLoaded(() => [id])}
      {@attach paint}
      {onpointermove}
      onpointerdown={onpointermove}
      onpointerleave={() => (pointerRow = null)}
      onclick={() => attempt(() => select(hovered))}
      ondblclick={() => hovered && tab.zoomTo(hovered)}
      {oncontextmenu}
    >
      {#if hovered && viewport.readoutX !== null}
        <div class="line" style:top="{ZONE_INSET_PX + hovered.row * ZONE_ROW_PX}px" style:height="{ZONE_ROW_PX - 1}px">
          <Readout x={viewport.readoutX} width={viewport.width}>
            <Swatch color={tab.zoneColor(hovered.name)} />
            <span class="truncate" style:max-width="{viewport.width * 0.25}px">{hovered.name.short_name}</span>
            <span class="truncate muted" style:max-width="{viewport.width * 0.35}px">{detailsOf(hovered)}</span>
          </Readout>
        </div>
      {/if}
    </div>
  </Row>
{/if}

<style>
  .name {
    align-self: start;
    height: 19px;
  }
  .pointing {
    cursor: pointer;
  }
  .line {
    position: absolute;
    inset-inline: 0;
    pointer-events: none;
  }
</style>
