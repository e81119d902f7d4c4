<script lang="ts">
  import type { Marker, TimeRange } from '../../lib/backend';
  import { canvasColors } from '../../lib/canvas-colors';
  import { drag } from '../../lib/drag';
  import { clamp } from '../../lib/numbers';
  import { NEUTRAL_COLOR } from '../../lib/palette';
  import { lengthOf, rangeBetween, shifted } from '../../lib/range';
  import { Canvas, CommandButton } from '../../lib/widgets';
  import type { Layer } from './buckets';
  import { backdropFor } from './plot';
  import Plot from './Plot.svelte';
  import Row from './Row.svelte';
  import { columnsAcross, type Viewport } from './viewport.svelte';

  interface Props {
    viewport: Viewport;
    /** One counter over the whole capture. */
    layer: Layer | undefined;
    gaps: TimeRange[];
    markers: Marker[];
  }

  const { viewport, layer, gaps, markers }: Props = $props();

  const HEIGHT = 32;
  const GRIP_PX = 5;

  const tab = $derived(viewport.tab);
  const axis = $derived.by(() => {
    const [range, { width }] = [rangeBetween(0, tab.endNs), viewport];
    return { range, width, backdrop: backdropFor(range, columnsAcross(width), [], gaps, canvasColors()) };
  });
  const lines = $derived([{ color: NEUTRAL_COLOR, layers: layer ? [layer] : [] }]);

  const xOf = (ns: number) => (ns / tab.endNs) * viewport.width;
  const widthOf = (range: TimeRange) => Math.max(2, xOf(lengthOf(range)));
  const windowLeft = $derived(Math.round(xOf(viewport.range.start_ns)));
  const windowWidth = $derived(Math.round(widthOf(viewport.range)));

  let pointerX = $state(NaN);
  const grips = $derived(windowLeft <= pointerX && pointerX <= windowLeft + windowWidth);

  function onpointermove({ clientX, currentTarget }: PointerEvent) {
    pointerX = clientX - (currentTarget as HTMLElement).getBoundingClientRect().left;
  }

  /** Not an element: moving one makes the browser sort the whole page into layers again. */
  function drawWindow(context: CanvasRenderingContext2D) {
    const { panel, accent } = canvasColors();
    const outerWidth = Math.max(4, windowWidth);
    context.fillStyle = `${panel}73`;
    context.fillRect(0, 0, viewport.width, HEIGHT);
    context.fillStyle = accent;
    context.beginPath();
    context.roundRect(windowLeft, 0, outerWidth, HEIGHT, 3);
    context.fill();
    context.clearRect(windowLeft + 2, 1, outerWidth - 4, HEIGHT - 2);
  }

  /** The window is moved by its middle and resized by its edges; a drag anywhere else draws a new one. */
  function onpointerdown(start: PointerEvent) {
    if (start.button !== 0) return;
    const { left } = (start.currentTarget as HTMLElement).getBoundingClientRect();
    const nsAt = ({ clientX }: PointerEvent) => clamp((clientX - left) / viewport.width, 0, 1) * tab.endNs;
    const [downNs, { window }] = [nsAt(start), tab];
    const near = (ns: number) => Math.abs(xOf(ns - downNs)) <= GRIP_PX;
    const [atStart, atEnd] = [near(window.start_ns), near(window.end_ns)];
    const inside = window.start_ns < downNs && downNs < window.end_ns && lengthOf(window) < tab.endNs;
    const moves = (atStart && atEnd) || (inside && !atStart && !atEnd);
    const fixedNs = atStart ? window.end_ns : atEnd ? window.start_ns : downNs;
    drag(start, {
      move: ({ event }) => {
        const ns = nsAt(event);
        if (moves) viewport.jumpTo(shifted(window, ns - downNs));
        else if (ns !== fixedNs) viewport.jumpTo(rangeBetween(fixedNs, ns));
      },
      click: () => (tab.window = shifted(window, downNs - window.start_ns - lengthOf(window) / 2)),
    });
  }
</script>

<Row height={HEIGHT} role="group" aria-label="Overview" data-overview>
  {#snippet label()}
    <div class="row grow tools">
      <CommandButton id="zoom-out" />
      <CommandButton id="zoom-in" />
      <CommandButton id="fit" />
      <CommandButton id="add-marker" />
      <span class="grow"></span>
      {#if tab.info.live}
        <CommandButton id="follow" small variant="normal" icon={tab.following ? 'pause' : 'play'}>
          {tab.following ? 'Pause' : 'Follow'}
        </CommandButton>
      {/if}
    </div>
  {/snippet}
  <div class={['strip', { grips }]} role="presentation" {onpointerdown} {onpointermove} ondblclick={() => tab.fit()}>
    <Plot {axis} height={HEIGHT} {lines} />
    <div class="window"><Canvas width={viewport.width} height={HEIGHT} draw={drawWindow} /></div>
    {#if tab.selection}
      <div
        class="selection"
        style:left="{xOf(tab.selection.start_ns)}px"
        style:width="{widthOf(tab.selection)}px"
      ></div>
    {/if}
    {#each markers as marker, index (index)}<div class="marker" style:left="{xOf(marker.time_ns)}px"></div>{/each}
  </div>
</Row>

<style>
  .tools {
    gap: 0;
    margin-left: -6px;
  }
  .strip {
    cursor: crosshair;
    touch-action: none;
  }
  .grips {
    cursor: grab;
  }
  .strip div {
    position: absolute;
  }
  .window {
    inset: 0;
  }
  .selection {
    bottom: 0;
    height: 3px;
    background: var(--accent);
  }
  .marker {
    top: 0;
    width: 2px;
    height: 7px;
    background: var(--warning);
  }
</style>
