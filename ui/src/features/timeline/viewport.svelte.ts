import { flushSync, untrack } from 'svelte';
import { prefersReducedMotion } from 'svelte/motion';
import { devicePixelRatio } from 'svelte/reactivity/window';
import type { TimeRange } from '../../lib/backend';
import { canvasColors } from '../../lib/canvas-colors';
import { roundUp } from '../../lib/numbers';
import { lengthOf, rangeBetween } from '../../lib/range';
import type { CaptureTab } from '../../lib/state';
import { boundsFor, type Bounds } from './buckets';
import { held } from './held.svelte';
import { Pace } from './pace';
import { backdropFor } from './plot';

/** How long the view takes to cover about two thirds of the way to where it is going. */
const EASE_MS = 40;
/** How long the view has to be still before it is drawn in full detail. */
const REST_MS = 120;
const TICK_SPACING_PX = 84;
/** Fetchers learn of new bounds in this many turns. */
const TURNS = 4;

/** A range of time across some pixels. The backdrop has an entry for each column to be drawn. */
export interface Axis {
  readonly range: TimeRange;
  readonly width: number;
  readonly backdrop: ReturnType<typeof backdropFor>;
}

export const columnsAcross = (width: number) => Math.max(1, Math.round(width * (devicePixelRatio.current ?? 1)));

/**
 * The time axis as it is on screen. It follows the tab's window from a single frame callback, so however many
 * events come in between, everything on the axis is drawn once a frame.
 */
export class Viewport implements Axis {
  range: TimeRange;
  readonly tab: CaptureTab;
  /** Where the pointer is over the plots, from their left edge. */
  pointerX = $state<number | null>(null);
  /** Runs each frame for as long as it is set, with the time since the last one. */
  everyFrame = $state.raw<((elapsedMs: number) => void) | null>(null);

  readonly #width: () => number;
  readonly #gaps: () => readonly TimeRange[];
  #bounds: Bounds | undefined;
  #frame = 0;
  /** How many frames have run since the view was last at rest, or null while it is. */
  #frames = $state<number | null>(null);
  #lastFrameMs = 0;
  #movedMs = -Infinity;
  #jumping = false;
  #boundsReaders = 0;
  readonly #pace = new Pace();
  #columnPx = $state(1);

  readonly nsPerPixel = $derived.by(() => lengthOf(this.range) / this.width);
  readonly tickNs = $derived.by(() => Math.max(this.tab.leastTickNs, roundUp(this.nsPerPixel * TICK_SPACING_PX)));
  readonly ticksNs = $derived.by(() => {
    const [first, last] = [Math.floor(this.range.start_ns / this.tickNs), Math.floor(this.range.end_ns / this.tickNs)];
    return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * this.tickNs);
  });
  readonly backdrop = $derived.by(() => this.#backdropAcross(this.width / this.#columnPx));
  /** For rows with text in them, which would not bear stretching. */
  readonly fullBackdrop = $derived.by(() => this.#backdropAcross(this.width));
  /** Where tracks are read out. Figures that change every frame cannot be read, and laying them out is slow. */
  readonly readoutX = $derived.by(() => (this.isDraft ? null : this.pointerX));
  /** Goes by where the view is heading, so that the data is often there first. */
  readonly #wanted = $derived.by(() => {
    const axisEndNs = this.tab.info.live ? Infinity : this.tab.endNs;
    return (this.#bounds = boundsFor(this.tab.window, this.width, axisEndNs, this.#bounds, this.#columnPx));
  });

  /** Call this while a component is being set up. */
  constructor(tab: CaptureTab, width: () => number, gaps: () => readonly TimeRange[]) {
    this.tab = tab;
    this.#width = width;
    this.#gaps = gaps;
    this.range = $state.raw(tab.window);
    $effect(() => {
      void [tab.window, this.everyFrame];
      untrack(() => this.#requestFrame());
    });
    $effect(() => {
      tab.hoverNs = this.pointerX === null ? null : this.nsAt(this.pointerX);
    });
    $effect(() => () => cancelAnimationFrame(this.#frame));
  }

  get width() {
    return this.#width();
  }

  /** Whether plots are drawn with less detail for now, because the view is moving. */
  get isDraft() {
    return this.#columnPx > 1;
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

  /** Follows `read`, but in motion only as each frame begins, so that a reply causes no drawing of its own. */
  inStep<Value>(read: () => Value): () => Value {
    const value = $derived(this.#frames === null ? read() : untrack(read));
    return () => value;
  }

  /** What to fetch. Starting a request is slow, so in a draft each caller learns of new bounds in a frame of its own. */
  boundsInTurn(): () => Bounds {
    const turn = this.#boundsReaders++ % TURNS;
    const waits = () => this.isDraft && (this.#frames ?? 0) % TURNS !== turn;
    return held(() => this.#wanted, waits);
  }

  #backdropAcross(width: number) {
    return backdropFor(this.range, columnsAcross(width), this.ticksNs, this.#gaps(), canvasColors());
  }

  #moveTo(range: TimeRange) {
    const startMs = performance.now();
    this.range = range;
    // A view that follows a recording never rests, and is there to be read.
    const { following } = this.tab;
    this.#columnPx = following ? 1 : this.#pace.columnPx;
    flushSync();
    if (!following) this.#pace.note(performance.now() - startMs);
  }

  #requestFrame() {
    if (this.#frames === null) [this.#frames, this.#lastFrameMs] = [0, performance.now()];
    this.#frame ||= requestAnimationFrame(() => this.#advance(performance.now()));
  }

  #advance(nowMs: number) {
    const elapsedMs = nowMs - this.#lastFrameMs;
    this.#lastFrameMs = nowMs;
    this.#frames = (this.#frames ?? 0) + 1;
    this.everyFrame?.(elapsedMs);
    const [from, to] = [this.range, this.tab.window];
    const [startLeft, endLeft] = [to.start_ns - from.start_ns, to.end_ns - from.end_ns];
    const distancePx = (Math.max(Math.abs(startLeft), Math.abs(endLeft)) / lengthOf(to)) * this.width;
    const arrived = distancePx < 0.5 || this.#jumping || prefersReducedMotion.current;
    const share = 1 - Math.exp(-elapsedMs / EASE_MS);
    if (distancePx > 0) {
      this.#movedMs = nowMs;
      this.#moveTo(arrived ? to : rangeBetween(from.start_ns + startLeft * share, from.end_ns + endLeft * share));
    }
    this.#jumping = false;
    this.#frame = 0;
    if (this.everyFrame || nowMs - this.#movedMs < REST_MS) this.#requestFrame();
    else this.#rest();
  }

  #rest() {
    this.#frames = null;
    this.#columnPx = 1;
    this.#pace.rest();
  }
}
