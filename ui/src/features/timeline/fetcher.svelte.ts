import { SvelteSet } from 'svelte/reactivity';
import { query, type Query } from '../../lib/query.svelte';
import { endOf, wholeBounds, type Bounds, type Coverage } from './buckets';
import type { Viewport } from './viewport.svelte';

/** Fetches some tracks over some bounds, and gives each under its id. */
export type Load<Data> = (ids: string[], bounds: Bounds) => Promise<[id: string, data: Data][]>;

type Level<Data> = Query<ReadonlyMap<string, Data & Coverage>>;

/**
 * The data of tracks at two levels: the whole capture, and the surroundings of the view. Wherever the view goes the
 * first has something to draw, so movement never waits.
 *
 * A level keeps what it has until its bounds, the capture or the loader change, so scrolling fetches only the tracks
 * that come into sight.
 */
export class Fetcher<Data> {
  readonly #whole: Level<Data>;
  readonly #near: Level<Data>;
  readonly #nearInStep: () => Level<Data>['value'];
  /** An entry for each row, since a track that moves can be in its new row before it has left the old one. */
  readonly #rows = new SvelteSet<() => string[]>();
  readonly #onScreen = $derived([...this.#rows].flatMap((ids) => ids()));
  readonly #wanted: () => string[];

  /**
   * Call this while a component is being set up. All is fetched anew when state that `loader` reads changes. The
   * tracks of `ahead` are fetched whole even while off screen.
   */
  constructor(viewport: Viewport, loader: () => Load<Data>, ahead: () => string[] = () => []) {
    const { tab } = viewport;
    const level = (bounds: () => Bounds, reachedNs: () => number, ids: () => string[]): Level<Data> => {
      const batch = $derived.by(() => {
        void tab.info;
        return { load: loader(), bounds: bounds(), endNs: reachedNs(), known: new Map<string, Data & Coverage>() };
      });
      return query(async () => {
        const { load, bounds, endNs, known } = batch;
        const missing = [...new Set(ids())].filter((id) => !known.has(id));
        for (const [id, data] of missing.length > 0 ? await load(missing, bounds) : [])
          known.set(id, { ...data, startNs: bounds.startNs, bucketNs: bounds.bucketNs, endNs });
        return new Map(known);
      });
    };

    const durationNs = () => Math.max(1, tab.info.duration_ns);
    this.#wanted = () => [...ahead(), ...this.#onScreen];
    this.#whole = level(() => wholeBounds(durationNs()), durationNs, this.#wanted);

    const nearBounds = viewport.boundsInTurn();
    // Growth beyond the bounds leaves this as it is, so a paused view asks again only when `info` is read anew.
    const reachedNs = $derived(Math.min(tab.durationNs, endOf(nearBounds())));
    this.#near = level(
      nearBounds,
      () => reachedNs,
      () => this.#onScreen,
    );
    this.#nearInStep = viewport.inStep(() => this.#near.value);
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
    const layers = [this.#nearInStep()?.get(id), this.wholeOf(id)].filter((layer) => layer !== undefined);
    return layers.sort((a, b) => a.bucketNs - b.bucketNs);
  }
}
