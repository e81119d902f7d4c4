import { flushSync, untrack } from 'svelte';
import { prefersReducedMotion } from 'svelte/motion';
import type { TimeRange } from '../../lib/backend';
import { roundUp } from '../../lib/numbers';
import { lengthOf, rangeBetween } from '../../lib/range';
import type { CaptureTab } from '../../lib/state';

/** How long the view takes to cover about two thirds of the way to where it is going. */
const EASE_MS = 40;
/** A view that is still for this long is at rest, and one that is left sooner was only passing. */
const REST_MS = 120;
/** A pan that covers less of a screen in that time can be read as it goes. */
const MAX_READABLE_SCREENS = 0.4;
const TICK_SPACING_PX = 84;

const isSameRange = (a: TimeRange, b: TimeRange) => a.start_ns === b.start_ns && a.end_ns === b.end_ns;
const isSameLength = (a: TimeRange, b: TimeRange) => Math.abs(lengthOf(a) / lengthOf(b) - 1) < 1e-6;

/**
 * The time axis as it is on screen. It follows the tab's window from a single frame callback, so however many
 * events come in between, everything on the axis is drawn once a frame. A recording moves it in steps, with no frames.
 */
export class Viewport {
  range: TimeRange;
  /** The window to fetch for. It leaves out those that are only passing. */
  studied: TimeRange;
  /** Whether `studied` is part of a pan that goes on. */
  isPanning = $state(false);
  isMoving = $state(false);
  readonly tab: CaptureTab;
  /** Where the pointer is over the plots, from their left edge. */
  pointerX = $state<number | null>(null);
  /** Runs each frame for as long as it is set, with the time since the last one. */
  everyFrame = $state.raw<((elapsedMs: number) => void) | null>(null);
  /** Runs each frame of a movement, once the page has caught up with it. */
  afterFrame?: () => void;

  readonly #width: () => number;
  #frame = 0;
  #lastFrameMs = 0;
  #movedMs = -Infinity;
  #jumping = false;
  #lastLook: { atMs: number; window: TimeRange };

  readonly nsPerPixel = $derived.by(() => lengthOf(this.range) / this.width);
  readonly tickNs = $derived.by(() => Math.max(this.tab.leastTickNs, roundUp(this.nsPerPixel * TICK_SPACING_PX)));
  readonly ticks = $derived.by(() => {
    const { range, tickNs } = this;
    const [first, last] = [Math.floor(range.start_ns / tickNs), Math.floor(range.end_ns / tickNs)];
    const times = Array.from({ length: last - first + 1 }, (_, index) => (first + index) * tickNs);
    return times.map((ns) => ({ ns, label: this.tab.formatTime(ns, tickNs, range.end_ns) }));
  });
  /** Where tracks are read out. Figures that change every frame cannot be read, and laying them out is slow. */
  readonly readoutX = $derived.by(() => (this.isMoving ? null : this.pointerX));

  /** Call this while a component is being set up. */
  constructor(tab: CaptureTab, width: () => number) {
    this.tab = tab;
    this.#width = width;
    this.range = $state.raw(tab.window);
    this.studied = $state.raw(tab.window);
    this.#lastLook = { atMs: 0, window: tab.window };
    $effect(() => {
      const [{ window }, isHeld] = [tab, !!this.everyFrame];
      untrack(() => {
        if (this.isMoving) return;
        if (isHeld || !(isSameRange(window, this.range) || this.#isOnlyFollowing())) this.#startMoving();
        else if (!isSameRange(window, this.range)) this.range = this.studied = window;
      });
    });
    $effect(() => {
      tab.hoverNs = this.pointerX === null ? null : this.nsAt(this.pointerX);
    });
    $effect(() => () => cancelAnimationFrame(this.#frame));
  }

  get width() {
    return this.#width();
  }

  xOf(ns: number): number {
    return (ns - this.range.start_ns) / this.nsPerPixel;
  }

  nsAt(x: number): number {
    return this.range.start_ns + x * this.nsPerPixel;
  }

  /** The time that will be under the pointer when the view has come to rest. */
  get anchorNs(): number | undefined {
    const { window } = this.tab;
    return this.pointerX === null ? undefined : window.start_ns + (lengthOf(window) * this.pointerX) / this.width;
  }

  /** Moves with no easing, for what a hand is holding. */
  jumpTo(range: TimeRange) {
    this.tab.window = range;
    this.#jumping = true;
  }

  #isOnlyFollowing() {
    return this.tab.following && isSameLength(this.tab.window, this.range);
  }

  #startMoving() {
    this.isMoving = true;
    this.#lastFrameMs = this.#movedMs = performance.now();
    this.#lastLook = { atMs: this.#lastFrameMs, window: this.tab.window };
    this.#requestFrame();
  }

  #requestFrame() {
    this.#frame = requestAnimationFrame(() => this.#advance(performance.now()));
  }

  #advance(nowMs: number) {
    const elapsedMs = nowMs - this.#lastFrameMs;
    this.#lastFrameMs = nowMs;
    this.everyFrame?.(elapsedMs);
    const [from, to] = [this.range, this.tab.window];
    const [startLeft, endLeft] = [to.start_ns - from.start_ns, to.end_ns - from.end_ns];
    const distancePx = (Math.max(Math.abs(startLeft), Math.abs(endLeft)) / lengthOf(to)) * this.width;
    const arrived = distancePx < 0.5 || this.#jumping || this.tab.following || prefersReducedMotion.current;
    const share = 1 - Math.exp(-elapsedMs / EASE_MS);
    if (distancePx > 0) {
      if (!this.#isOnlyFollowing()) this.#movedMs = nowMs;
      this.range = arrived ? to : rangeBetween(from.start_ns + startLeft * share, from.end_ns + endLeft * share);
    }
    this.#jumping = false;
    if (nowMs - this.#lastLook.atMs >= REST_MS) this.#look(nowMs, to);
    if (this.everyFrame || nowMs - this.#movedMs < REST_MS) this.#requestFrame();
    else [this.isMoving, this.isPanning, this.studied] = [false, false, to];
    flushSync();
    this.afterFrame?.();
  }

  /** Goes by where the view is heading, so that the data is often there first. */
  #look(atMs: number, window: TimeRange) {
    const before = this.#lastLook.window;
    const screens = Math.abs(window.start_ns - before.start_ns) / lengthOf(window);
    if (isSameLength(window, before) && screens < MAX_READABLE_SCREENS) {
      [this.studied, this.isPanning] = [window, screens > 0];
    }
    this.#lastLook = { atMs, window };
  }
}
