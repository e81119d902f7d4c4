import { SvelteSet } from 'svelte/reactivity';
import { query, type Query } from '../../lib/query.svelte';
import { boundsFor, endOf, wholeBounds, type Bounds, type Coverage } from './buckets';
import { held } from './held.svelte';
import { Level, type Loader } from './level';
import type { Viewport } from './viewport.svelte';

/** How far a recording grows between two looks at all of it, or at a costly track. */
const SELDOM = { ns: 500e6, buckets: 16 };
/** What a pan brings into view is soon gone again, and every reply costs it a frame. So it asks for little, and seldom. */
const IN_A_PAN = { columns: 300, screensAround: 3 };

export interface FetcherOptions {
  /** Tracks that are fetched whole even while off screen. */
  ahead?: () => string[];
  /** The shortest bucket. All others are this times a power of two. */
  unitNs?: () => number | undefined;
  /** Whether the backend has much to work out. It is then asked seldom, and never during a pan. */
  isCostly?: boolean;
  /** Whether the whole is only there to fall back on, which a view that follows a recording never does. */
  isWholeSpare?: boolean;
}

type Layers<Data> = Query<ReadonlyMap<string, Data & Coverage>>;

const fetchers = new SvelteSet<{ loading: boolean }>();

export const isAnyLoading = () => [...fetchers].some(({ loading }) => loading);

/**
 * The data of tracks at two levels: the whole capture, and the surroundings of the view. Wherever the view goes the
 * first has something to draw, so movement never waits.
 */
export class Fetcher<Data> {
  readonly #whole: Layers<Data>;
  readonly #near: Layers<Data>;
  /** An entry for each row, since a track that moves can be in its new row before it has left the old one. */
  readonly #rows = new SvelteSet<() => string[]>();
  readonly #onScreen = $derived([...this.#rows].flatMap((ids) => ids()));
  readonly #wanted: () => string[];

  /** Call this while a component is being set up. All is fetched anew when state that `loader` reads changes. */
  constructor(viewport: Viewport, loader: () => Loader<Data>, options: FetcherOptions = {}) {
    const { ahead, unitNs, isCostly, isWholeSpare } = options;
    const { tab } = viewport;
    const isLive = $derived(tab.info.live);
    /** A recording only grows, but any other news of a capture may change all that it holds. */
    const edition = $derived(isLive || tab.info);
    const levels = $derived.by(() => {
      void edition;
      return { whole: new Level(loader()), near: new Level(loader()) };
    });
    const steppedNs = (stepNs: number) => Math.max(1, tab.durationNs - (isLive ? tab.durationNs % stepNs : 0));

    const wholeStepNs = $derived(Math.max(SELDOM.ns, SELDOM.buckets * wholeBounds(tab.endNs).bucketNs));
    const wholeNs = $derived.by(
      held(
        () => steppedNs(wholeStepNs),
        () => !!isWholeSpare && tab.following && !viewport.isMoving,
      ),
    );
    const whole = $derived(wholeBounds(wholeNs, unitNs?.()));
    this.#wanted = () => [...(ahead?.() ?? []), ...this.#onScreen];
    this.#whole = query(() => levels.whole.fetch(this.#wanted(), whole, wholeNs, isLive));

    const studied = held(
      () => viewport.studied,
      () => !!isCostly && viewport.isPanning,
    );
    let last: Bounds | undefined;
    const near = $derived.by(() => {
      const endNs = isLive ? Infinity : tab.endNs;
      const fine = boundsFor(studied(), viewport.width, endNs, last, unitNs?.());
      if (!viewport.isPanning || fine === last || isCostly) return (last = fine);
      const columns = Math.min(viewport.width, IN_A_PAN.columns);
      return (last = boundsFor(studied(), columns, endNs, last, unitNs?.(), IN_A_PAN.screensAround));
    });
    // A paused view asks no more once all that was late for it has had time to come.
    const nearNs = $derived(Math.min(steppedNs(isCostly ? SELDOM.ns : 1), endOf(near) + Level.MAX_LATE_NS));
    const nearIds = $derived(isLive || near.bucketNs < whole.bucketNs ? this.#onScreen : []);
    this.#near = query(() => levels.near.fetch(nearIds, near, nearNs, isLive || viewport.isPanning));

    $effect(() => {
      fetchers.add(this);
      return () => fetchers.delete(this);
    });
  }

  get error(): string | null {
    return this.#whole.error ?? this.#near.error;
  }

  get loading(): boolean {
    return this.#whole.loading || this.#near.loading;
  }

  /** Whether some track has nothing to draw yet. */
  get waiting(): boolean {
    return this.#whole.loading && this.#wanted().some((id) => !this.wholeOf(id));
  }

  /** Fetches tracks in full detail until the returned function is called. */
  keepLoaded(ids: () => string[]): () => void {
    this.#rows.add(ids);
    return () => this.#rows.delete(ids);
  }

  wholeOf(id: string): (Data & Coverage) | undefined {
    return this.#whole.value?.get(id);
  }

  /** A track's layers, finest first. */
  layersOf(id: string): (Data & Coverage)[] {
    const layers = [this.#near.value?.get(id), this.wholeOf(id)].filter((layer) => layer !== undefined);
    return layers.sort((a, b) => a.bucketNs - b.bucketNs);
  }
}
