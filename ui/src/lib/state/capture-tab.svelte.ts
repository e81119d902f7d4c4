import { untrack } from 'svelte';
import {
  call,
  type CaptureInfo,
  type CounterRole,
  type Context,
  type CounterInfo,
  type JsonValue,
  type Marker,
  type Scope,
  type Summary,
  type TimeRange,
  type TrackRole,
  type ZoneName,
} from '../backend';
import { bottleneckColor } from '../bottleneck-colors';
import { keyOfFilter, storedFilter, type Filter } from '../filter';
import { formatCount, formatDuration, formatTime } from '../format';
import { clamp } from '../numbers';
import { colorOf, NEUTRAL_COLOR, SERIES_COLORS } from '../palette';
import { query, type Query } from '../query.svelte';
import { confined, lengthOf, rangeBetween, scaled } from '../range';
import { opening, openInspectorPanel, type CaptureView } from './layout.svelte';
import { Mirror, type Fields } from './mirror.svelte';
import { isRecord, isSame, saveOnChange } from './saving.svelte';
import { shared } from './settings.svelte';
import { TrackList } from './tracks.svelte';

const VIEW_VERSION = 1;
const MIN_WINDOW_NS = 1000;
const LIVE_WINDOW_NS = 4e9;
const MAX_ZONE_NAMES = 100;

/** A capture with no view of its own opens with the tracks last used for its metric set. */
const remembered = shared('tracks', { bySet: {} as Record<string, unknown> });

/** One open capture, and what the user is looking at in it. */
export class CaptureTab {
  /** While recording, this is read again twice a second at first, and less often as the recording grows. */
  info: CaptureInfo;
  /** These two follow a recording more closely than `info` does. */
  durationNs: number;
  reports: number;

  /** What fills the workspace. */
  view = $state<CaptureView>('timeline');
  selection = $state.raw<TimeRange | null>(null);
  /** What the whole view is narrowed to. */
  filter = $state.raw<Filter>({});
  /** The id of the zone track that was last clicked. */
  focusedZoneTrack = $state<string | null>(null);
  /** The symbol of the counter that the inspector shows. */
  focus = $state<string | null>(null);
  /** The user's own markers. The recorded ones are a zone track. */
  markers = $state.raw<readonly Marker[]>([]);
  /** Whether the window keeps to the newest reports of a recording. */
  following = $state(false);
  /** Whether the user wants to see a recording as it runs, or null if they have not said. */
  watched = $state<boolean | null>(null);
  /** The time under the pointer. */
  hoverNs = $state<number | null>(null);

  readonly id: number;
  readonly tracks = new TrackList(
    () => this.counters,
    () => this.#presentation,
  );
  /** Every counter's exact value over `scope`. */
  readonly summary: Query<Summary>;
  readonly dispose: () => void;

  #window = $state.raw<TimeRange | null>(null);
  readonly #mirror: Mirror;
  readonly #zoneNames: Query<Map<string, string>>;

  /** Drawing uses the GPU that is measured, so while a launched program runs the window is still unless asked. */
  readonly isQuiet = $derived.by(() => this.info.live && !(this.watched ?? !this.info.launched));
  readonly gpuKey = $derived.by(() => this.info.gpu_key);

  readonly #allCounters = $derived.by(() => this.info.counters);
  /** Those that have values here. `info.counters` also has the formulas whose inputs the capture lacks. */
  readonly counters = $derived(
    new Map(this.#allCounters.filter(({ unavailable }) => !unavailable).map((counter) => [counter.symbol, counter])),
  );
  readonly #presentation = $derived.by(() => this.info.presentation);
  readonly values = $derived.by(() => new Map(this.summary.value?.counters.map((value) => [value.symbol, value])));
  readonly focused = $derived(this.counters.get(this.focus ?? '') ?? this.counters.get(this.tracks.symbols[0] ?? ''));
  /** The tracks of frames and of work, whose zones can be summed up and filtered by name. */
  readonly namedZoneTracks = $derived.by(() =>
    this.info.zone_tracks.filter(({ role }) => role === 'frames' || role === 'work'),
  );
  /** A recording's names are read again when it gains a track, each time that its length doubles, and when it ends. */
  readonly #zoneNamesVersion = $derived.by(() => {
    const [{ live, duration_ns }, tracks] = [this.info, this.namedZoneTracks.length];
    return tracks === 0 ? null : `${tracks} ${live && Math.ceil(Math.log2(duration_ns))}`;
  });
  /** Those that can be summed up and filtered on. A table's are its kernels, which are offered as zones instead. */
  readonly contexts = $derived.by(() =>
    this.hasZoneTrack('contexts') && !this.info.context_ids_recycled ? this.info.contexts : [],
  );
  readonly #contexts = $derived.by(
    () => new Map(this.contexts.map(({ context, label }, index) => [String(context), { label, index }])),
  );

  /** What panels report on: the selection, or else the whole capture, under the filter. */
  readonly scope: Scope = $derived.by(() => {
    // A query that reads the scope is asked again when the capture has grown or its counters have changed.
    void this.info;
    const { selection, filter } = this;
    return { capture: this.id, from_ns: selection?.start_ns, to_ns: selection?.end_ns, ...filter };
  });

  constructor(info: CaptureInfo) {
    this.id = info.id;
    this.info = $state.raw(info);
    this.durationNs = $state(info.duration_ns);
    this.reports = $state(info.reports);
    this.following = info.live;
    if (!info.live) this.showOpeningView();
    this.#restore(info.view);

    let summary!: Query<Summary>;
    let zoneNames!: Query<Map<string, string>>;
    let mirror!: Mirror;
    this.dispose = $effect.root(() => {
      summary = query(() => call('summary', { scope: this.scope }));
      zoneNames = query(() => this.#fetchZoneNames());
      mirror = new Mirror(
        {
          read: () => this.storedView,
          follow: (view, before) => this.#follow(view, before),
          own: () => this.#place,
          load: () => call('view', { capture: this.id }),
          send: (from, to) => call('set_view', { capture: this.id, from: from as JsonValue, view: to as JsonValue }),
        },
        info.view,
      );
      saveOnChange(
        () => $state.snapshot(this.tracks.withoutClients),
        async (tracks) => (remembered.bySet[untrack(() => this.#setKey)] = tracks),
      );
    });
    this.summary = summary;
    this.#zoneNames = zoneNames;
    this.#mirror = mirror;
  }

  #fetchZoneNames() {
    if (this.#zoneNamesVersion === null) return null;
    const asking = call('zone_summary', {
      scope: { capture: this.id },
      by: 'name',
      counters: [],
      limit: MAX_ZONE_NAMES,
    });
    return asking.then((rows) => new Map(rows.map(({ zones }) => [zones.name ?? '', zones.short_name ?? ''])));
  }

  /** The short names of the zones that take the most time, by their whole names. */
  get shortZoneNames(): ReadonlyMap<string, string> {
    return this.#zoneNames.value ?? new Map();
  }

  get #setKey() {
    return [this.info.platform, ...this.info.sets].join('/');
  }

  counterInRole(role: CounterRole): CounterInfo | undefined {
    return this.counters.get(this.#presentation.roles[role] ?? '');
  }

  update(info: CaptureInfo) {
    const finished = this.info.live && !info.live;
    // Keeping the old array spares every list that shows counters from being rebuilt twice a second.
    const sameCounters = JSON.stringify(info.counters) === JSON.stringify(this.info.counters);
    if (finished && this.following) this.#window = null;
    this.info = sameCounters ? { ...info, counters: this.info.counters, presentation: this.info.presentation } : info;
    this.durationNs = info.live ? Math.max(this.durationNs, info.duration_ns) : info.duration_ns;
    this.reports = info.live ? Math.max(this.reports, info.reports) : info.reports;
    if (!info.live) this.following = false;
    if (!sameCounters) this.tracks.followCounters();
  }

  showOpeningView() {
    this.view = opening.view === 'timeline' ? 'timeline' : 'summary';
  }

  /** The end of the time axis. A young recording gets room to grow into. */
  get endNs(): number {
    return Math.max(this.durationNs, this.info.live ? LIVE_WINDOW_NS : MIN_WINDOW_NS);
  }

  /** The part of the time axis that is in view. */
  get window(): TimeRange {
    if (!this.following) return confined(this.#window ?? rangeBetween(0, this.endNs), this.endNs);
    const length = this.#window ? lengthOf(this.#window) : LIVE_WINDOW_NS;
    return confined(rangeBetween(this.durationNs - length, this.durationNs), this.endNs);
  }

  /** Moves the view, which then stops following a recording. */
  set window(range: TimeRange) {
    this.view = 'timeline';
    this.following = false;
    this.#window = confined(scaled(range, Math.max(1, MIN_WINDOW_NS / lengthOf(range))), this.endNs);
  }

  /** A factor below 1 zooms in. A view that follows a recording goes on following. */
  zoom(factor: number, aboutNs?: number) {
    const { following, window } = this;
    this.window = scaled(window, Math.max(factor, MIN_WINDOW_NS / lengthOf(window)), aboutNs);
    this.following = following;
  }

  /** Brings a range into view, with a little room on each side. */
  zoomTo(range: TimeRange) {
    this.window = scaled(rangeBetween(range.start_ns, Math.max(range.end_ns, range.start_ns + 1)), 1.25);
  }

  fit() {
    this.following = false;
    this.#window = null;
  }

  select(range: TimeRange | null) {
    const inside = (ns: number) => clamp(Math.round(ns), 0, this.durationNs);
    const rounded = range && rangeBetween(inside(range.start_ns), inside(range.end_ns));
    this.selection = rounded && lengthOf(rounded) > 0 ? rounded : null;
  }

  /** Shows how a counter's value over the selection comes about. */
  explain(symbol: string) {
    this.focus = symbol;
    this.view = 'timeline';
    openInspectorPanel('counter');
  }

  /** Another tool's trace, opened by itself, has zones and no counters. */
  get isTrace(): boolean {
    return this.info.platform === 'trace';
  }

  hasZoneTrack(role: TrackRole): boolean {
    return this.info.zone_tracks.some((track) => track.role === role);
  }

  hasFilter(filter: Filter): boolean {
    return keyOfFilter(filter) === keyOfFilter(this.filter);
  }

  toggleFilter(filter: Filter) {
    this.filter = this.hasFilter(filter) ? {} : filter;
  }

  filterLabel({ context, within, within_exactly }: Filter): string {
    if (within === undefined) return context === undefined ? 'Everything' : this.contextLabel(context);
    return within_exactly ? (this.shortZoneNames.get(within) ?? within) : `Zones with “${within}”`;
  }

  contextLabel(context: Context | null): string {
    if (context === null) return 'Several or unknown';
    if (this.info.context_ids_recycled) return context === 'idle' ? 'Idle' : `Tag ${context}`;
    return this.#contexts.get(String(context))?.label ?? this.shortZoneNames.get(String(context)) ?? String(context);
  }

  /** In a table a context is the name of a kernel, and has the colour of its zones. */
  contextColor(context: Context | null): number {
    if (context === null || context === 'idle' || context === '') return NEUTRAL_COLOR;
    const index = this.#contexts.get(String(context))?.index;
    return index === undefined ? colorOf(String(context)) : index % SERIES_COLORS;
  }

  zoneColor({ kind, key }: Pick<ZoneName, 'kind' | 'key'>): number {
    if (kind === 'context') return this.contextColor(key);
    return kind === 'bottleneck' ? bottleneckColor(key) : kind === 'frame' ? NEUTRAL_COLOR : colorOf(key);
  }

  /** The finest step that the axis is labelled in. A table with no durations is measured in rows, not in time. */
  get leastTickNs(): number {
    return this.info.row_ns ?? 1;
  }

  /** A place on this capture's axis. See `formatTime` for the arguments. */
  formatTime(ns: number, resolutionNs: number, scaleNs = ns): string {
    const { row_ns } = this.info;
    return row_ns ? `Row ${Math.floor(ns / row_ns) + 1}` : formatTime(ns, resolutionNs, scaleNs);
  }

  /** A length along this capture's axis. */
  formatLength(ns: number): string {
    const { row_ns } = this.info;
    return row_ns ? formatCount(Math.round(ns / row_ns), 'row') : formatDuration(ns);
  }

  /** A counter's value over the scope, as its track has it: a count as a rate. */
  levelOf(counter: CounterInfo): number | null {
    return this.values.get(counter.symbol)?.[counter.is_count ? 'per_second' : 'value'] ?? null;
  }

  readonly #arrangement = $derived(
    $state.snapshot({
      tracks: this.tracks.all,
      collapsed: this.tracks.collapsed,
      hiddenClients: this.tracks.hiddenClients,
    }),
  );

  /** Where this page is looking. Other pages share the tracks and the markers, but look where they like. */
  get #place() {
    const { selection, focus } = this;
    const { context, within, within_exactly } = this.filter;
    return { window: this.#window, selection, context, within, within_exactly, focus };
  }

  /** All that is needed to come back to this view, as JSON. */
  get storedView() {
    return { version: VIEW_VERSION, ...this.#arrangement, markers: this.markers, ...this.#place };
  }

  hasMarker(marker: Marker): boolean {
    return this.markers.some((other) => isSame(other, marker));
  }

  /** Adds, changes or with no `replacement` deletes a marker, and sends that at once. */
  replaceMarker(marker: Marker, replacement?: Marker) {
    const others = this.markers.filter((other) => !isSame(other, marker) && !isSame(other, replacement));
    this.markers = replacement ? [...others, replacement] : others;
    void this.syncView();
  }

  syncView(): Promise<void> {
    return this.#mirror.sync();
  }

  /** Makes sure that the backend has the view, even one that the user has not touched. */
  storeView(): Promise<void> {
    return this.#mirror.store();
  }

  /** Takes the stored tracks again, as more of their counters may exist now, and `withPlace` all the rest. */
  showViewAfresh(withPlace: boolean): Promise<void> {
    return this.#mirror.showAgain((view) => (withPlace ? this.#restore(view) : this.#follow(view, {})));
  }

  goTo(place: Fields) {
    this.#window = isRange(place.window) ? place.window : null;
    this.select(isRange(place.selection) ? place.selection : null);
    this.filter = storedFilter(this.info, place);
    this.focus = typeof place.focus === 'string' ? place.focus : null;
    if (this.#window ?? this.selection ?? !this.hasFilter({})) this.view = 'timeline';
  }

  #restore(stored: unknown) {
    const view = isRecord(stored) ? stored : {};
    this.#arrange(view);
    this.markers = list(view.markers).filter(isMarker);
    this.goTo(view);
  }

  #follow(view: Fields, before: Fields) {
    if (Object.keys(this.#arrangement).some((key) => !isSame(view[key], before[key]))) this.#arrange(view);
    this.markers = list(view.markers).filter(isMarker);
  }

  #arrange(view: Fields) {
    const tracks = view.tracks ?? remembered.bySet[this.#setKey];
    if (!this.tracks.restore(tracks, list(view.hiddenClients).map(String))) this.tracks.reset();
    this.tracks.collapsed = list(view.collapsed).map(String);
  }
}

const list = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

function isRange(value: unknown): value is TimeRange {
  return (
    isRecord(value) &&
    typeof value.start_ns === 'number' &&
    typeof value.end_ns === 'number' &&
    value.start_ns < value.end_ns
  );
}

function isMarker(value: unknown): value is Marker {
  return isRecord(value) && typeof value.time_ns === 'number' && typeof value.text === 'string';
}
