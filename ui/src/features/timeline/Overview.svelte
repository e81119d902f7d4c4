<script lang="ts">
  import { untrack } from 'svelte';
  import { drag } from '../../lib/drag';
  import { clamp } from '../../lib/numbers';
  import { NEUTRAL_COLOR } from '../../lib/palette';
  import { lengthOf, rangeBetween, shifted } from '../../lib/range';
  import { layout } from '../../lib/state';
  import { CommandButton } from '../../lib/widgets';
  import { scaleFor } from './plot';
  import Row from './Row.svelte';
  import type { Line, PlotStrip } from './scene';
  import type { Surface } from './surface.svelte';
  import type { Viewport } from './viewport.svelte';

  interface Props {
    viewport: Viewport;
    surface: Surface;
    /** One counter over the whole capture. */
    line: Omit<Line, 'color'>;
  }

  const { viewport, surface, line }: Props = $props();

  const HEIGHT = 32;
  const GRIP_PX = 5;

  const tab = $derived(viewport.tab);
  const plot: PlotStrip = $derived({
    kind: 'plot',
    lines: [{ ...line, color: NEUTRAL_COLOR }],
    scale: scaleFor(line.layers, false, false),
    stacked: false,
    watermarks: [],
    labelled: false,
  });
  const paint = untrack(() => surface).strip(() => ({ kind: 'overview', range: rangeBetween(0, tab.endNs), plot }));

  const xOf = (ns: number) => (ns / tab.endNs) * viewport.width;

  let pointerX = $state(NaN);
  const grips = $derived(xOf(viewport.range.start_ns) <= pointerX && pointerX <= xOf(viewport.range.end_ns));

  function onpointermove({ clientX, currentTarget }: PointerEvent) {
    pointerX = clientX - (currentTarget as HTMLElement).getBoundingClientRect().left;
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
        <CommandButton id="toggle-quiet" />
        <CommandButton id="follow" small variant="normal" icon={tab.following ? 'pause' : 'play'}>
          {tab.following ? 'Pause' : 'Follow'}
        </CommandButton>
      {:else if !layout.sidebarOpen && !tab.isTrace}
        <CommandButton id="search-counters" small variant="normal" icon="add">Tracks</CommandButton>
      {/if}
    </div>
  {/snippet}
  <div
    class={['strip', { grips }]}
    role="presentation"
    {onpointerdown}
    {onpointermove}
    ondblclick={() => tab.fit()}
    {@attach paint}
  ></div>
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
</style>
