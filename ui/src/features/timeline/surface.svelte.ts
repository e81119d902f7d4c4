import { on } from 'svelte/events';
import { SvelteMap } from 'svelte/reactivity';
import { devicePixelRatio } from 'svelte/reactivity/window';
import { canvasColors } from '../../lib/canvas-colors';
import { NEUTRAL_COLOR } from '../../lib/palette';
import { Packer, type Axis, type Placed, type Strip } from './scene';
import type { Viewport } from './viewport.svelte';

/** How long a live view waits for the replies of one step, so as to paint them together. */
const MAX_HOLD_MS = 80;

/** One painter serves every timeline in turn, so that its font is loaded and its code compiled once. */
class Painter {
  readonly worker = new Worker(new URL('./painter.worker.ts', import.meta.url), { type: 'module' });
  isBusy = false;
  onanswer?: (error: string | null) => void;

  constructor() {
    this.worker.onmessage = ({ data }: MessageEvent<string | null>) => {
      this.isBusy = false;
      this.onanswer?.(data);
    };
    this.worker.onerror = () => {
      shared = undefined;
      this.onanswer?.('The page could not start its painter. Reload it.');
    };
  }
}

let shared: Painter | undefined;

/**
 * The one canvas that lies behind all rows. Rows are elements, which scroll and take the pointer; each says what
 * belongs in its place, and a worker paints that. The worker has one scene at a time, and then gets the newest.
 */
export class Surface {
  error = $state<string | null>(null);

  readonly #viewport: Viewport;
  readonly #axis: () => Axis;
  readonly #awaitsReplies: () => boolean;
  readonly #painter = (shared ??= new Painter());
  readonly #packer = new Packer();
  readonly #strips = new SvelteMap<Element, () => Strip>();
  readonly #sizes = new ResizeObserver(() => this.#paintNow());
  #canvas?: HTMLCanvasElement;
  #isStale = false;
  /** Something has asked for a picture, which the painter was too busy to begin. */
  #isDue = false;
  #hold?: ReturnType<typeof setTimeout>;

  readonly #inks = $derived.by(() => {
    const { series, ...roles } = canvasColors();
    return { ...roles, series: Array.from({ length: NEUTRAL_COLOR + 1 }, (_, color) => series(color)) };
  });

  /** Call this while a component is being set up. */
  constructor(viewport: Viewport, axis: () => Axis, awaitsReplies: () => boolean) {
    [this.#viewport, this.#axis, this.#awaitsReplies] = [viewport, axis, awaitsReplies];
    viewport.afterFrame = () => this.#paint();
    $effect(() => {
      // Rows that change places neither scroll nor change their size.
      const { groups, pinned } = viewport.tab.tracks;
      void [axis(), awaitsReplies(), groups, pinned, viewport.isMoving, this.#inks, devicePixelRatio.current];
      for (const describe of this.#strips.values()) describe();
      this.#markStale();
      queueMicrotask(() => this.#paintInTurn());
    });
  }

  /** An attachment for the canvas. */
  readonly canvas = (canvas: HTMLCanvasElement) => {
    const offscreen = canvas.transferControlToOffscreen();
    this.#painter.worker.postMessage(offscreen, [offscreen]);
    this.#painter.onanswer = (error) => {
      this.error = error;
      if (this.#isDue) this.#paint();
      this.#showState();
    };
    this.#canvas = canvas;
    this.#sizes.observe(canvas);
    const stopWatching = on(canvas.parentElement ?? canvas, 'scroll', () => this.#paintNow(), { capture: true });
    return () => {
      this.#canvas = undefined;
      this.#sizes.disconnect();
      stopWatching();
    };
  };

  /** An attachment that has a strip painted behind its element. `describe` is called often, so it must be cheap. */
  strip(describe: () => Strip) {
    return (element: Element) => {
      this.#strips.set(element, describe);
      this.#sizes.observe(element);
      return () => {
        this.#strips.delete(element);
        this.#sizes.unobserve(element);
      };
    };
  }

  #markStale() {
    this.#isStale = true;
    this.#showState();
  }

  #showState() {
    this.#canvas?.toggleAttribute('data-behind', this.#isStale || this.#painter.isBusy);
  }

  #paintNow() {
    this.#markStale();
    this.#paint();
  }

  /** A moving view is painted once a frame, and a live one once a step. */
  #paintInTurn() {
    if (this.#viewport.isMoving || !this.#canvas) return;
    if (this.#awaitsReplies()) this.#hold ??= setTimeout(() => this.#paint(), MAX_HOLD_MS);
    else this.#paint();
  }

  #paint() {
    clearTimeout(this.#hold);
    this.#hold = undefined;
    this.#isDue = this.#isStale && this.#painter.isBusy;
    if (!this.#isStale || this.#painter.isBusy || !this.#canvas) return;
    this.#isStale = false;
    const box = this.#canvas.getBoundingClientRect();
    const parcel =
      box.height >= 1 &&
      this.#packer.pack({
        ...this.#axis(),
        width: box.width,
        height: box.height,
        pixelRatio: devicePixelRatio.current ?? 1,
        isMoving: this.#viewport.isMoving,
        inks: this.#inks,
        strips: this.#placeStrips(box),
      });
    if (parcel) {
      this.#painter.isBusy = true;
      this.#painter.worker.postMessage(parcel);
    }
    this.#showState();
  }

  #placeStrips(surface: DOMRect): Placed[] {
    const lists = new Map<Element | null, DOMRect>([[null, surface]]);
    const placed = [...this.#strips].map(([element, describe]) => {
      const list = element.closest('[data-scrolls]');
      if (list && !lists.has(list)) lists.set(list, list.getBoundingClientRect());
      const [own, shown] = [element.getBoundingClientRect(), lists.get(list) ?? surface];
      return {
        strip: describe(),
        top: own.top - surface.top,
        bottom: own.bottom - surface.top,
        shownFrom: Math.max(own.top, shown.top) - surface.top,
        shownTo: Math.min(own.bottom, shown.bottom) - surface.top,
      };
    });
    return placed.filter(({ shownFrom, shownTo }) => shownFrom < shownTo).sort((a, b) => a.shownFrom - b.shownFrom);
  }
}
