import { endOf, type Bounds, type Coverage } from './buckets';
import { partOf } from './patching';

/** How one kind of track is fetched. */
export interface Loader<Data> {
  /** Gives each track under its id. */
  load: (ids: string[], bounds: Bounds) => Promise<[id: string, data: Data][]>;
  /** The time before which a recording will add nothing to a track. */
  settledNs: (old: Data & Coverage, id: string) => number;
  /** The track over `wanted`, from `fresh`, which covers `part`, and elsewhere from `old`. */
  patch: (old: Data & Coverage, fresh: Data, part: Bounds, wanted: Bounds) => Data;
}

interface Known<Data> {
  layer: Data & Coverage;
  bounds: Bounds;
  /** How long the capture was. */
  reachedNs: number;
  isPatched: boolean;
}

const isSame = (a: Bounds, b: Bounds) =>
  a.startNs === b.startNs && a.bucketNs === b.bucketNs && a.buckets === b.buckets;

/** Tracks at one size of bucket. It keeps what it has, and asks only for the tracks and the time that it lacks. */
export class Level<Data> {
  /** Zones and samples reach the file after the reports of their time. What is later still shows when the recording ends. */
  static readonly MAX_LATE_NS = 3e9;

  readonly #loader: Loader<Data>;
  readonly #known = new Map<string, Known<Data>>();

  constructor(loader: Loader<Data>) {
    this.#loader = loader;
  }

  /** Without `mayPatch`, a track that was put together from parts is fetched again in one piece. */
  async fetch(ids: string[], bounds: Bounds, reachedNs: number, mayPatch: boolean) {
    const endNs = Math.min(reachedNs, endOf(bounds));
    const isCurrent = (known?: Known<Data>) =>
      known?.reachedNs === reachedNs && isSame(known.bounds, bounds) && (mayPatch || !known.isPatched);
    const [anew, olds] = [[] as string[], new Map<string, Data & Coverage>()];
    let [fromNs, toNs] = [Infinity, -Infinity];
    for (const id of new Set(ids)) {
      const known = this.#known.get(id);
      if (isCurrent(known)) continue;
      const lack = mayPatch && known && this.#lack(id, known, bounds, reachedNs);
      if (!lack) anew.push(id);
      else {
        olds.set(id, known.layer);
        [fromNs, toNs] = [Math.min(fromNs, lack.fromNs), Math.max(toNs, lack.toNs)];
      }
    }

    const take = async (ids: string[], part: Bounds) => {
      for (const [id, fresh] of ids.length > 0 ? await this.#loader.load(ids, part) : []) {
        const old = olds.get(id);
        const data = old ? this.#loader.patch(old, fresh, part, bounds) : fresh;
        const layer = { ...data, startNs: bounds.startNs, bucketNs: bounds.bucketNs, endNs };
        this.#known.set(id, { layer, bounds, reachedNs, isPatched: !!old });
      }
    };
    await Promise.all([take(anew, bounds), take([...olds.keys()], partOf(bounds, fromNs, toNs))]);

    for (const [id, known] of this.#known) if (!isCurrent(known)) this.#known.delete(id);
    return new Map([...this.#known].map(([id, { layer }]) => [id, layer]));
  }

  /** The one stretch that a track lacks, if the rest of it can serve. */
  #lack(id: string, { layer, reachedNs: thenNs }: Known<Data>, bounds: Bounds, reachedNs: number) {
    const { startNs, bucketNs } = bounds;
    const endNs = Math.min(reachedNs, endOf(bounds));
    if (layer.bucketNs !== bucketNs) return undefined;
    const lateFromNs = Math.max(thenNs - Level.MAX_LATE_NS, this.#loader.settledNs(layer, id));
    const hasGrown = reachedNs > thenNs;
    const knownToNs = hasGrown ? Math.min(layer.endNs, lateFromNs) : layer.endNs;
    if (layer.startNs <= startNs) return { fromNs: knownToNs - bucketNs, toNs: endNs };
    return knownToNs >= endNs ? { fromNs: startNs, toNs: layer.startNs + bucketNs } : undefined;
  }
}
