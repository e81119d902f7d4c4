<script lang="ts">
  import type { TimeRange } from '../../lib/backend';
  import { drag } from '../../lib/drag';
  import { trimZeros } from '../../lib/format';
  import { roundUp } from '../../lib/numbers';
  import { seriesColor } from '../../lib/palette';
  import { query } from '../../lib/query.svelte';
  import { confined, lengthOf, rangeBetween, scaled, shifted } from '../../lib/range';
  import { workbench } from '../../lib/state';
  import { attempt, Button, Segmented, Swatch } from '../../lib/widgets';
  import { scaleFor } from '../timeline/plot';
  import Readout from '../timeline/Readout.svelte';
  import { pathThrough } from './curves';
  import Milliseconds from './Milliseconds.svelte';
  import { choices, colorOfSide, letterOf, rangeOf, sides, titleOf } from './sides.svelte';
  import { bucketNsFor, fetchFrameNs, fetchTrace, findShiftNs, type ShownSide, type Trace } from './traces';

  interface Props {
    shown: ShownSide[];
    symbol: string;
    name: string;
    isPercent: boolean;
    format: (value: number) => string;
  }

  const { shown, symbol, name, isPercent, format }: Props = $props();

  const LAYOUTS = [
    { value: false, label: 'Overlaid' },
    { value: true, label: 'Stacked' },
  ];
  const [RULER_PX, HEADROOM_PX, TICK_SPACING_PX, MIN_VIEW_NS] = [18, 16, 90, 1000];

  let width = $state(0);
  let height = $state(0);
  let zoomed = $state.raw<TimeRange | null>(null);
  let pointerX = $state<number | null>(null);

  const axis = $derived(workbench.find(shown[0]?.runs[0]?.capture ?? -1));
  const endNs = $derived(
    Math.max(MIN_VIEW_NS, ...shown.flatMap(({ runs }) => runs.map((run) => lengthOf(rangeOf(run))))),
  );
  const view = $derived(confined(zoomed ?? rangeBetween(0, endNs), endNs));
  const nsPerPixel = $derived(lengthOf(view) / Math.max(1, width));
  const tickNs = $derived(Math.max(axis?.leastTickNs ?? 1, roundUp(nsPerPixel * TICK_SPACING_PX)));
  const ticksNs = $derived(
    Array.from({ length: lengthOf(view) / tickNs + 1 }, (_, at) => (Math.ceil(view.start_ns / tickNs) + at) * tickNs),
  );

  const frameNs = query(() => Promise.all(shown.map(fetchFrameNs)));
  const fetched = query(() => {
    const [asked, frames] = [symbol, frameNs.value];
    if (!frames) return null;
    const traces = shown.flatMap(({ runs, index, shiftNs }, at) =>
      runs.map((run) => fetchTrace(run, index, asked, shifted(view, -shiftNs), bucketNsFor(nsPerPixel, frames[at]))),
    );
    return Promise.all(traces).then((traces) => ({ symbol: asked, traces: traces.flat() }));
  });
  const traces = $derived(fetched.value?.symbol === symbol ? fetched.value.traces : []);
  const scale = $derived(scaleFor(traces, false, isPercent));
  const lanes = $derived(choices.stacked ? shown.map((side) => [side]) : [shown]);
  const lanePx = $derived(Math.max(0, height - RULER_PX) / lanes.length);

  const xOf = (ns: number) => (ns - view.start_ns) / nsPerPixel;
  const yOf = (value: number) => lanePx - ((lanePx - HEADROOM_PX) * (value - scale.low)) / (scale.high - scale.low);
  const xIn = (trace: Trace, shiftNs: number) => (at: number) =>
    xOf(trace.startNs + shiftNs + (at + 0.5) * trace.bucketNs);

  function valueAt(x: number, { index, shiftNs }: ShownSide): number {
    const trace = traces.find(({ side }) => side === index);
    const ns = view.start_ns + x * nsPerPixel - shiftNs;
    return trace?.value[Math.floor((ns - trace.startNs) / trace.bucketNs)] ?? NaN;
  }

  function zoom(factor: number, aboutNs?: number) {
    zoomed = scaled(view, Math.max(factor, MIN_VIEW_NS / lengthOf(view)), aboutNs);
  }

  function onwheel(event: WheelEvent) {
    event.preventDefault();
    zoom(Math.exp(event.deltaY / 400), pointerX === null ? undefined : view.start_ns + pointerX * nsPerPixel);
  }

  /** Dragging pans. With Shift it moves a candidate: the one in that lane, or else the last. */
  function onpointerdown(event: PointerEvent) {
    const [start, perPixel] = [view, nsPerPixel];
    const side = lanes[Math.floor(event.offsetY / lanePx)]?.at(-1);
    const moved = event.shiftKey && side?.index ? side : undefined;
    drag(event, {
      move: ({ dx }) =>
        moved ? sides.shift(moved.index, moved.shiftNs + dx * perPixel) : (zoomed = shifted(start, -dx * perPixel)),
    });
  }

  async function align() {
    const [baseline, ...candidates] = shown;
    if (!baseline) return;
    for (const side of candidates) sides.shift(side.index, await findShiftNs(baseline, side, symbol, view));
  }
</script>

<div class="fill">
  <div class="bar">
    <h3 class="grow truncate" title={symbol}>{name}</h3>
    {#each shown.slice(1, 3) as { index, shiftNs } (index)}
      <span class="row muted figure">
        Shift {letterOf(index)}
        <Milliseconds label="Shift of {titleOf(index)}" ns={shiftNs} onchange={(ns) => sides.shift(index, ns ?? 0)} /> ms
      </span>
    {/each}
    <Button
      title="Moves each candidate to where it is most like the baseline. Shift+drag moves one by hand"
      onclick={() => attempt(align)}
    >
      Align
    </Button>
    <Segmented label="Timelines" options={LAYOUTS} bind:value={choices.stacked} />
    <Button variant="quiet" icon="zoom-in" label="Zoom the timelines in" onclick={() => zoom(0.5)} />
    <Button variant="quiet" icon="fit" label="Fit the timelines" disabled={!zoomed} onclick={() => (zoomed = null)} />
  </div>
  <div
    class="plot"
    role="img"
    aria-label="{name} over time"
    bind:clientWidth={width}
    bind:clientHeight={height}
    {onwheel}
    {onpointerdown}
    onpointermove={(event) => (pointerX = event.clientX - event.currentTarget.getBoundingClientRect().left)}
    onpointerleave={() => (pointerX = null)}
  >
    <svg {width} {height}>
      {#each ticksNs.filter((ns) => xOf(ns) < width - 56) as ns (ns)}
        <line x1={Math.round(xOf(ns)) + 0.5} x2={Math.round(xOf(ns)) + 0.5} y2={height} />
        <text x={xOf(ns) + 5} y={height - 5}>{axis?.formatTime(ns, tickNs, view.end_ns)}</text>
      {/each}
      {#each lanes as lane, row (row)}
        <g transform="translate(0 {row * lanePx})" data-lane>
          <line x2={width} y1={lanePx} y2={lanePx} />
          {#each lane as { index, shiftNs } (index)}
            <g style:color={seriesColor(colorOfSide(index))}>
              {#each traces.filter(({ side }) => side === index) as trace (trace)}
                <path class="band" d={pathThrough(trace.max, xIn(trace, shiftNs), yOf, trace.min)} />
                <path class="line" data-side={letterOf(index)} d={pathThrough(trace.value, xIn(trace, shiftNs), yOf)} />
              {/each}
            </g>
          {/each}
        </g>
      {/each}
      {#if pointerX !== null}<line class="pointer" x1={pointerX} x2={pointerX} y2={height - RULER_PX} />{/if}
    </svg>
    {#each lanes as lane, row (row)}
      <div class="legend row muted figure" style:top="{row * lanePx}px">
        <span class="grow">{fetched.error ?? trimZeros(format(scale.high))}</span>
        {#each lane as { index } (index)}<Swatch color={colorOfSide(index)} />{titleOf(index)}{/each}
      </div>
    {/each}
    {#if pointerX !== null}
      <Readout x={pointerX} {width}>
        {#each shown as side (side.index)}
          <Swatch color={colorOfSide(side.index)} />{letterOf(side.index)}
          {format(valueAt(pointerX, side))}
        {/each}
      </Readout>
    {/if}
  </div>
</div>

<style>
  h3 {
    font-size: var(--text-normal);
  }
  .plot {
    position: relative;
    flex: 1;
    overflow: hidden;
    cursor: crosshair;
    touch-action: none;
    user-select: none;
  }
  svg,
  .legend {
    position: absolute;
    pointer-events: none;
  }
  .legend {
    inset-inline: 6px;
    font-size: 10px;
  }
  line {
    stroke: var(--grid);
  }
  .pointer {
    stroke: var(--faint);
  }
  text {
    fill: var(--muted);
    font-size: 10px;
  }
  .band {
    fill: currentColor;
    opacity: 0.14;
  }
  .line {
    fill: none;
    stroke: currentColor;
    stroke-width: 1.25;
    stroke-linejoin: round;
  }
</style>
