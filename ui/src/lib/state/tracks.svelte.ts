import { innerHeight } from 'svelte/reactivity/window';
import type { CounterInfo, Presentation } from '../backend';
import { clamp } from '../numbers';
import { colorOf, SERIES_COLORS } from '../palette';
import { unitOf } from '../roles';
import { isRecord, restoreInto } from './saving.svelte';

export type Track = {
  /** Symbols. No counter is in two tracks. */
  counters: string[];
  /** The heading that the track stands under. */
  group: string;
  stacked: boolean;
  pinned: boolean;
  /** Whether the scale follows what is in view, rather than the whole capture. */
  scaleToView: boolean;
  height: number;
};

export const TRACK_HEIGHT = { min: 24, client: 28, usual: 42, roomy: 68, max: 400 };
/** In a window of this height, the usual tracks all fit at the roomy one. */
const ROOMY_WINDOW_PX = 1300;

/** Which counters are on the timeline, and how they are arranged. */
export class TrackList {
  all = $state<Track[]>([]);
  collapsed = $state<string[]>([]);

  readonly #counters: () => ReadonlyMap<string, CounterInfo>;
  readonly #presentation: () => Presentation;
  /** The clients that have been given a track once. One that is then removed stays away. */
  #metClients = $state.raw<ReadonlySet<string>>(new Set());
  readonly #bySymbol = $derived(
    new Map(this.all.flatMap((track) => track.counters.map((symbol) => [symbol, track] as const))),
  );

  readonly pinned = $derived(this.all.filter((track) => track.pinned));
  /** The tracks that are not pinned, under their headings. */
  readonly groups = $derived.by(() => {
    const groups = new Map<string, Track[]>();
    for (const track of this.all.filter(({ pinned }) => !pinned)) {
      const members = groups.get(track.group) ?? [];
      groups.set(track.group, members);
      members.push(track);
    }
    return [...groups].map(([name, tracks]) => ({ name, tracks }));
  });
  readonly symbols = $derived(this.all.flatMap((track) => this.countersOf(track).map(({ symbol }) => symbol)));
  readonly hiddenClients = $derived([...this.#metClients].filter((symbol) => !this.trackOf(symbol)));
  /** The tracks that could serve another capture. */
  readonly withoutClients = $derived(this.all.filter((track) => !this.countersOf(track)[0]?.process));

  constructor(counters: () => ReadonlyMap<string, CounterInfo>, presentation: () => Presentation) {
    this.#counters = counters;
    this.#presentation = presentation;
  }

  countersOf(track: Track): CounterInfo[] {
    return track.counters.flatMap((symbol) => this.#counters().get(symbol) ?? []);
  }

  trackOf(symbol: string): Track | undefined {
    return this.#bySymbol.get(symbol);
  }

  /** A counter has the colour of its GPU unit or its process; those that share a track with it take the next ones. */
  colorOf(counter: CounterInfo): number {
    const track = this.trackOf(counter.symbol);
    const [first = counter] = track ? this.countersOf(track) : [];
    const color = first.process ? colorOf(first.process.name) : (this.#presentation().colors[first.group] ?? 0);
    return (color + (track?.counters.indexOf(counter.symbol) ?? 0)) % SERIES_COLORS;
  }

  reset() {
    const height = (innerHeight.current ?? 0) >= ROOMY_WINDOW_PX ? TRACK_HEIGHT.roomy : TRACK_HEIGHT.usual;
    this.restore(this.#presentation().usual_tracks.map((track) => ({ ...track, height })));
    this.collapsed = [];
  }

  /** Takes stored tracks, less the counters that this capture lacks. False if that leaves none. */
  restore(stored: unknown, hiddenClients: string[] = []): boolean {
    const unused = new Map(this.#counters());
    const take = (symbol: string) => {
      const counter = unused.get(symbol);
      unused.delete(symbol);
      return counter ?? [];
    };
    this.all = (Array.isArray(stored) ? stored : []).filter(isRecord).flatMap((fields) => {
      const counters = Array.isArray(fields.counters) ? fields.counters.flatMap(take) : [];
      if (counters.length === 0) return [];
      const track = newTrack(counters);
      restoreInto(track, { ...fields, counters: track.counters });
      this.resize(track, track.height);
      return [track];
    });
    const isRestored = this.all.length > 0;
    this.#metClients = new Set(hiddenClients);
    this.#showNewClients();
    return isRestored;
  }

  /** Drops the counters that the capture has lost, and shows the clients that it has gained. */
  followCounters() {
    for (const symbol of [...this.#bySymbol.keys()]) if (!this.#counters().has(symbol)) this.hide(symbol);
    this.#showNewClients();
  }

  #showNewClients() {
    const unmet = [...this.#counters().values()].filter(
      ({ symbol, process }) => process && !this.#metClients.has(symbol),
    );
    this.#metClients = new Set([...this.#metClients, ...unmet.map(({ symbol }) => symbol)]);
    this.all.push(...unmet.filter(({ symbol }) => !this.trackOf(symbol)).map((client) => newTrack([client])));
  }

  show(symbol: string) {
    const counter = this.#counters().get(symbol);
    if (!counter) return;
    if (!this.trackOf(symbol)) this.all.push(newTrack([counter]));
    this.collapsed = this.collapsed.filter((group) => group !== this.trackOf(symbol)?.group);
  }

  hide(symbol: string) {
    const track = this.trackOf(symbol);
    if (!track) return;
    track.counters = track.counters.filter((other) => other !== symbol);
    if (track.counters.length === 0) this.remove(track);
  }

  toggle(symbol: string) {
    if (this.trackOf(symbol)) this.hide(symbol);
    else this.show(symbol);
  }

  remove(track: Track) {
    this.all = this.all.filter((other) => other !== track);
  }

  resize(track: Track, height: number) {
    track.height = Math.round(clamp(height, TRACK_HEIGHT.min, TRACK_HEIGHT.max));
  }

  toggleGroup(name: string) {
    this.collapsed = this.collapsed.includes(name)
      ? this.collapsed.filter((other) => other !== name)
      : [...this.collapsed, name];
  }

  /** Tracks can share an axis only if their values are of one kind. */
  canMerge(track: Track, into: Track): boolean {
    const [a, b] = [this.countersOf(track)[0], this.countersOf(into)[0]];
    const fits = track.counters.length + into.counters.length <= SERIES_COLORS;
    return track !== into && fits && a?.unit === b?.unit && a?.is_count === b?.is_count;
  }

  merge(track: Track, into: Track) {
    into.counters.push(...track.counters);
    this.remove(track);
  }

  split(track: Track) {
    const singles = track.counters.map((symbol) => ({ ...track, counters: [symbol], stacked: false }));
    this.all.splice(this.all.indexOf(track), 1, ...singles);
  }

  /** Puts a track next to another, under the same heading. */
  place(track: Track, side: 'before' | 'after', target: Track) {
    if (track === target) return;
    const order = this.#inOrderShown().filter((other) => other !== track);
    order.splice(order.indexOf(target) + Number(side === 'after'), 0, track);
    track.pinned = target.pinned;
    if (!target.pinned) track.group = target.group;
    this.all = order;
  }

  /** Moves a track one place. At the edge of its group, it takes the group past the next one. */
  step(track: Track, direction: -1 | 1) {
    const groups = this.groups.map((group) => group.tracks);
    const index = groups.findIndex((tracks) => tracks.includes(track));
    const siblings = groups[index] ?? this.pinned;
    const neighbour = siblings[siblings.indexOf(track) + direction];
    if (neighbour) this.place(track, direction < 0 ? 'before' : 'after', neighbour);
    else if (!track.pinned && groups[index + direction]) {
      this.all = [
        ...this.pinned,
        ...groups
          .toSpliced(index, 1)
          .toSpliced(index + direction, 0, siblings)
          .flat(),
      ];
    }
  }

  #inOrderShown(): Track[] {
    return [...this.pinned, ...this.groups.flatMap((group) => group.tracks)];
  }
}

function newTrack(counters: CounterInfo[]): Track {
  return {
    counters: counters.map(({ symbol }) => symbol),
    group: counters[0] ? unitOf(counters[0]) : '',
    stacked: false,
    pinned: false,
    scaleToView: false,
    height: counters[0]?.process ? TRACK_HEIGHT.client : TRACK_HEIGHT.usual,
  };
}
