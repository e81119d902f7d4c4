import { untrack } from 'svelte';
import { call, type ClientTrack } from '../../lib/backend';
import { query } from '../../lib/query.svelte';
import { endOf, layerOfSteps, wholeBounds, type Bounds, type Layer } from './buckets';
import type { Viewport } from './viewport.svelte';

/** A long recording can see any number of short-lived processes. All are back when it ends. */
const MOST_GONE_WHILE_LIVE = 32;

/** One process on one engine. */
type Client = Pick<ClientTrack, 'pid' | 'name' | 'engine'>;

type Samples = Map<string, { client: Client; isBusy: boolean; layer: () => Layer }>;

async function fetchSamples(capture: number, bounds: Bounds): Promise<Samples> {
  const tracks = await call('clients', { scope: { capture, from_ns: bounds.startNs, to_ns: endOf(bounds) } });
  return new Map(
    tracks.map(({ times_ns, busy_percent, ...client }) => {
      const isBusy = busy_percent.some((percent) => percent > 0);
      // Built when first drawn, which an idle or hidden client never is.
      let built: Layer | undefined;
      const layer = () => (built ??= layerOfSteps(times_ns, busy_percent, bounds));
      return [JSON.stringify(client), { client, isBusy, layer }];
    }),
  );
}

/** The clients that have been seen busy, with their layers, finest first. Call this while a component is being set up. */
export function followClients(viewport: Viewport): () => (Client & { layers: () => Layer[] })[] {
  const { tab } = viewport;
  const isLive = $derived(tab.info.live);
  // This reply grows with the capture, so a recording asks for it again only when it ends.
  const whole = query(() => {
    void isLive;
    return fetchSamples(tab.id, wholeBounds(untrack(() => Math.max(1, tab.info.duration_ns))));
  });

  const bounds = viewport.boundsInTurn();
  // Samples come four times a second, so this follows `info` and not the quicker `durationNs`.
  const reachedNs = $derived(Math.min(tab.info.duration_ns, endOf(bounds())));
  // A wide view takes long to answer, and gains nothing before another bucket has filled.
  const reachedBuckets = $derived(Math.floor(reachedNs / bounds().bucketNs));
  const near = query(() => {
    void [isLive, reachedBuckets];
    return fetchSamples(tab.id, bounds());
  });
  const nearSamples = viewport.inStep(() => near.value);

  // A row stays when its process leaves the view. The one seen last comes last.
  let seen: [key: string, client: Client][] = [];
  const rows = $derived.by(() => {
    const levels = [nearSamples(), whole.value].flatMap((level) => level ?? []);
    const busy = new Map(levels.flatMap((level) => [...level].filter(([, { isBusy }]) => isBusy)));
    const gone = seen.filter(([key]) => !busy.has(key));
    seen = isLive ? gone.slice(-MOST_GONE_WHILE_LIVE) : gone;
    for (const [key, { client }] of busy) seen.push([key, client]);
    return seen
      .map(([key, client]) => ({ ...client, layers: () => levels.flatMap((level) => level.get(key)?.layer() ?? []) }))
      .sort((a, b) => a.pid - b.pid || Number(a.engine > b.engine) - Number(a.engine < b.engine));
  });
  return () => rows;
}
