import { on } from 'svelte/events';
import { isTyping } from '../../lib/commands';
import { drag } from '../../lib/drag';
import { clamp } from '../../lib/numbers';
import { lengthOf, rangeBetween, scaled, shifted } from '../../lib/range';
import type { Viewport } from './viewport.svelte';

const EDGE_PX = 4;
const LINE_PX = 16;
/** While a key is held: screens a second, and the natural logarithm of the zoom a second. */
const KEY_SPEED = { pan: 1.1, zoom: 2.8 };

/** The pointer's distance from the left edge of the plots. */
type PlotX = (event: { clientX: number }) => number;

/** The far end of the selection, if the pointer is on one of its edges. */
export function oppositeEdge(viewport: Viewport, x: number): number | undefined {
  const { selection } = viewport.tab;
  if (!selection) return undefined;
  if (Math.abs(viewport.xOf(selection.end_ns) - x) <= EDGE_PX) return selection.start_ns;
  return Math.abs(viewport.xOf(selection.start_ns) - x) <= EDGE_PX ? selection.end_ns : undefined;
}

function pan(viewport: Viewport, byPx: number) {
  const { window } = viewport.tab;
  viewport.tab.window = shifted(window, (byPx * lengthOf(window)) / viewport.width);
}

function onwheel(event: WheelEvent, viewport: Viewport, plotX: PlotX) {
  const unitPx = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE_PX;
  const [dx, dy] = [event.deltaX * unitPx, event.deltaY * unitPx];
  const list = (event.target as Element).closest('[data-scrolls]');
  const scrolls = plotX(event) < 0 || (list && list.scrollHeight > list.clientHeight);
  // A pinch on a touchpad arrives as small steps of the wheel with Ctrl held.
  const zooms = event.ctrlKey || event.metaKey;
  if (!zooms && (event.shiftKey || Math.abs(dx) > Math.abs(dy))) pan(viewport, dx || dy);
  else if (zooms || !scrolls) viewport.tab.zoom(Math.exp(clamp(dy, -30, 30) / 100), viewport.anchorNs);
  else return;
  event.preventDefault();
}

function onpointerdown(event: PointerEvent, viewport: Viewport, plotX: PlotX) {
  const target = event.target as Element;
  if (event.pointerType === 'touch' || event.button > 1 || !target.closest('[data-plot]') || target.closest('button'))
    return;
  const { tab, range, nsPerPixel } = viewport;
  if (event.button === 1 || event.shiftKey) {
    event.preventDefault();
    drag(event, { move: ({ dx }) => viewport.jumpTo(shifted(range, -dx * nsPerPixel)) });
    return;
  }
  const fixedNs = oppositeEdge(viewport, plotX(event)) ?? viewport.nsAt(plotX(event));
  drag(event, {
    move: ({ event }) => {
      if (tab.following) viewport.jumpTo(viewport.range);
      tab.select(rangeBetween(fixedNs, viewport.nsAt(clamp(plotX(event), 0, viewport.width))));
    },
    click: () => target.closest('[data-plot=zones]') || tab.select(null),
  });
}

/** One finger pans and two pinch: the times that the fingers came down on stay under them. */
function watchTouches(element: HTMLElement, viewport: Viewport, plotX: PlotX) {
  let heldNs: number[] = [];
  const hold = ({ touches, target }: TouchEvent) => {
    heldNs = (target as Element).closest('[data-plot]') ? [...touches].map((touch) => viewport.nsAt(plotX(touch))) : [];
  };
  const follow = ({ touches }: TouchEvent) => {
    const [[x, otherX], [ns, otherNs]] = [[...touches].map(plotX), heldNs];
    if (x === undefined || ns === undefined) return;
    const pinches = otherX !== undefined && otherNs !== undefined && Math.abs(otherX - x) > EDGE_PX;
    const factor = pinches ? Math.abs((otherNs - ns) / (otherX - x)) / viewport.nsPerPixel : 1;
    if (factor > 0) viewport.jumpTo(scaled(shifted(viewport.range, ns - viewport.nsAt(x)), factor, ns));
  };
  return [on(element, 'touchstart', hold), on(element, 'touchend', hold), on(element, 'touchmove', follow)];
}

/** W, A, S and D by their place on the keyboard, whatever letters a layout puts there. */
function watchHeldKeys(viewport: Viewport) {
  const held = new Set<string>();
  const move = (elapsedMs: number) => {
    const seconds = Math.min(elapsedMs, 100) / 1000;
    const direction = (forward: string, back: string) => Number(held.has(forward)) - Number(held.has(back));
    const [across, out] = [direction('KeyD', 'KeyA'), direction('KeyS', 'KeyW')];
    if (across) pan(viewport, across * KEY_SPEED.pan * seconds * viewport.width);
    if (out) viewport.tab.zoom(Math.exp(out * KEY_SPEED.zoom * seconds), viewport.anchorNs);
  };
  const press = (event: KeyboardEvent) => {
    if (!/^Key[WASD]$/.test(event.code) || event.ctrlKey || event.metaKey || event.altKey || isTyping(event)) return;
    event.preventDefault();
    if (held.has(event.code)) return;
    held.add(event.code);
    // A tap may be over before the next frame, and should still move the view.
    move(50);
    viewport.everyFrame = move;
  };
  const release = (code?: string) => {
    if (code) held.delete(code);
    else held.clear();
    if (held.size === 0) viewport.everyFrame = null;
  };
  return [
    on(window, 'keydown', press, { capture: true }),
    on(window, 'keyup', ({ code }) => release(code)),
    on(window, 'blur', () => release()),
  ];
}

/** Makes an element steer the viewport. Its plots are marked `data-plot`, and its scrolling lists `data-scrolls`. */
export function gestures(viewport: Viewport, labelWidth: () => number) {
  return (element: HTMLElement) => {
    const plotX: PlotX = ({ clientX }) => clientX - element.getBoundingClientRect().left - labelWidth();
    const track = (event: MouseEvent) => {
      const x = plotX(event);
      const overPlots = x >= 0 && x < viewport.width && !(event.target as Element).closest('[data-overview]');
      viewport.pointerX = overPlots ? x : null;
    };
    const stops = [
      on(element, 'wheel', (event) => onwheel(event, viewport, plotX), { passive: false }),
      on(element, 'pointerdown', (event) => onpointerdown(event, viewport, plotX)),
      on(element, 'pointermove', track),
      on(element, 'pointerleave', () => (viewport.pointerX = null)),
      ...watchTouches(element, viewport, plotX),
      ...watchHeldKeys(viewport),
    ];
    return () => stops.forEach((stop) => stop());
  };
}
