import type { Series } from '../../lib/backend';
import type { Layer } from './buckets';
import { Fetcher } from './fetcher.svelte';
import { counterLoader } from './loaders';
import type { Line } from './scene';
import type { Viewport } from './viewport.svelte';

/** Frames that are narrower than this make a hedge of spikes. */
export const MIN_FRAME_PX = 20;
const FRAMES_IN_A_BUCKET = 2;
/** The usual frame of a recording wanders. A smaller change is not worth fetching everything again. */
const FRAME_TOLERANCE = 0.03;

/** The median length of a frame, or undefined if there are none. */
export function usualFrameNs(frameTimes: Layer | undefined): number | undefined {
  const sorted = frameTimes?.value.filter((ns) => ns > 0).sort();
  return sorted?.[sorted.length >> 1];
}

/**
 * The counters' data. Where frames are too narrow to be read, a counter is drawn as its level: its value over buckets
 * that are a whole number of frames long, and so hold the same part of each frame's rise and fall.
 */
export class CounterData {
  readonly #fine: Fetcher<Series>;
  readonly #levels: Fetcher<Series>;
  readonly #showsLevels: () => boolean;
  readonly #hasFrames: () => boolean;

  /** Call this while a component is being set up. The counters of `ahead` are fetched even while off screen. */
  constructor(viewport: Viewport, ahead: () => string[], frameTimes: () => Layer | undefined) {
    let kept: number | undefined;
    const frameNs = $derived.by(() => {
      const ns = usualFrameNs(frameTimes());
      if (!ns || !kept || Math.abs(ns / kept - 1) > FRAME_TOLERANCE) kept = ns && Math.ceil(ns);
      return kept;
    });
    const showsLevels = $derived(!!frameNs && frameNs < MIN_FRAME_PX * viewport.nsPerPixel);
    const loader = () => counterLoader(viewport.tab);
    this.#showsLevels = () => showsLevels;
    this.#hasFrames = () => !!frameNs;
    this.#fine = new Fetcher(viewport, loader, { ahead });
    this.#levels = new Fetcher(viewport, loader, {
      ahead: () => (frameNs ? ahead() : []),
      unitNs: () => frameNs && FRAMES_IN_A_BUCKET * frameNs,
    });
  }

  get error(): string | null {
    return this.#fine.error ?? this.#levels.error;
  }

  get loading(): boolean {
    return this.#fine.loading || this.#levels.loading;
  }

  get waiting(): boolean {
    return this.#fine.waiting;
  }

  keepLoaded(symbols: () => string[]): () => void {
    const stops = [
      this.#fine.keepLoaded(symbols),
      this.#levels.keepLoaded(() => (this.#showsLevels() ? symbols() : [])),
    ];
    return () => stops.forEach((stop) => stop());
  }

  wholeOf(symbol: string): Layer | undefined {
    return this.#fine.wholeOf(symbol);
  }

  lineOf(symbol: string): Omit<Line, 'color'> {
    return { layers: this.#fine.layersOf(symbol), levels: this.#showsLevels() ? this.#levels.layersOf(symbol) : [] };
  }

  /** Over the whole capture, as a level if it has frames. */
  overviewOf(symbol: string): Omit<Line, 'color'> {
    const [fine, level] = [this.wholeOf(symbol), this.#hasFrames() && this.#levels.wholeOf(symbol)];
    return { layers: fine ? [fine] : [], levels: level ? [level] : [] };
  }
}
