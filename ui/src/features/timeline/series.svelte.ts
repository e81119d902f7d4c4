import { SvelteSet } from 'svelte/reactivity';
import { fetchSeries } from '../../lib/backend';
import { query, type Query } from '../../lib/query.svelte';
import type { CaptureTab } from '../../lib/state';
import type { Track } from '../../lib/state/tracks.svelte';
import { endOf, wholeBounds, type Bounds, type Layer } from './buckets';
import type { Viewport } from './viewport.svelte';

const COUNTERS_A_REQUEST = 256;

type Layers = Map<string, Layer>;

async function fetchLayers(tab: CaptureTab, symbols: string[], bounds: Bounds, reachedNs: number): Promise<Layers> {
  const { startNs, bucketNs, buckets } = bounds;
  const scope = { capture: tab.id, from_ns: startNs, to_ns: endOf(bounds), context: tab.context ?? undefined };
  const layers: Layers = new Map();
  for (let first = 0; first < symbols.length; first += COUNTERS_A_REQUEST) {
    const counters = symbols.slice(first, first + COUNTERS_A_REQUEST);
    for (const [index, series] of (await fetchSeries({ scope, counters, buckets })).entries()) {
      layers.set(counters[index] ?? '', { ...series, startNs, bucketNs, endNs: reachedNs });
    }
  }
  return layers;
}

/**
 * The timeline's data, at two levels: the whole capture for every track, and the surroundings of the view for the
 * tracks on screen. Wherever the view goes the first has something to draw, so movement never waits.
 */
export class SeriesStore {
  readonly whole: Query<Layers>;
  readonly near: Query<Layers>;
  /** An entry for each row, since a track that moves can be in its new row before it has left the old one. */
  readonly #onScreen = new SvelteSet<{ track: Track }>();
  readonly #nearLayers: () => Layers | undefined;

  /** Call this while a component is being set up. */
  constructor(tab: CaptureTab, viewport: Viewport) {
    this.whole = query(() => {
      const durationNs = Math.max(1, tab.info.duration_ns);
      return fetchLayers(tab, tab.tracks.symbols, wholeBounds(durationNs), durationNs);
    });

    const nearBounds = viewport.boundsInTurn();
    // Growth beyond the bounds leaves this as it is, so a paused view asks again only when `info` is read anew.
    const reachedNs = $derived(Math.min(tab.durationNs, endOf(nearBounds())));
    this.near = query(() => {
      const counters = [...this.#onScreen].flatMap(({ track }) => tab.tracks.countersOf(track));
      return fetchLayers(tab, [...new Set(counters.map(({ symbol }) => symbol))], nearBounds(), reachedNs);
    });
    this.#nearLayers = viewport.inStep(() => this.near.value);
  }

  /** Fetches a track in full detail until the returned function is called. */
  keepLoaded(track: Track): () => void {
    const row = { track };
    this.#onScreen.add(row);
    return () => this.#onScreen.delete(row);
  }

  /** A counter's layers, finest first. */
  layersOf(symbol: string): Layer[] {
    const layers = [this.#nearLayers(), this.whole.value].flatMap((level) => level?.get(symbol) ?? []);
    return layers.sort((a, b) => a.bucketNs - b.bucketNs);
  }
}
