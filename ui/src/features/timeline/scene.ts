// What the page tells the painter. Lengths are CSS pixels, and colours of data are positions in `Inks.series`.

import type { TimeRange, ZoneKind } from '../../lib/backend';
import type { CanvasColors } from '../../lib/canvas-colors';
import type { Coverage, Layer } from './buckets';

export type Inks = Omit<CanvasColors, 'series'> & { series: string[] };

export interface Scale {
  low: number;
  high: number;
}

export interface Line {
  color: number;
  /** Finest first. */
  layers: Layer[];
  /** Buckets of whole frames. Where there are any, they are drawn, and `layers` adds only its lone peaks. */
  levels?: Layer[];
}

export interface PlotStrip {
  kind: 'plot';
  lines: Line[];
  scale: Scale;
  stacked: boolean;
  watermarks: readonly number[];
  /** Keeps a strip above the top of the scale clear, for the figure that names it. */
  labelled: boolean;
}

export interface ZoneLook {
  kind: ZoneKind;
  label: string;
  color: number;
  faded: boolean;
}

/** For each zone: its start, end, row, count, and position in `looks`. Numbers cross threads far quicker than objects. */
export const ZONE_FIELDS = 5;
export type PackedZones = Coverage & { zones: { fields: Float64Array; looks: ZoneLook[] } };

export interface ZoneStrip {
  kind: 'zones';
  layers: PackedZones[];
  hovered?: { row: number; start_ns: number };
}

export interface OverviewStrip {
  kind: 'overview';
  range: TimeRange;
  plot: PlotStrip;
}

export type Strip = PlotStrip | ZoneStrip | OverviewStrip | { kind: 'ruler' } | { kind: 'heading' };

/** A strip's place on the surface. Its list may hide all but the part from `shownFrom` to `shownTo`. */
export interface Placed {
  strip: Strip;
  top: number;
  bottom: number;
  shownFrom: number;
  shownTo: number;
}

/** What all strips have in common. */
export interface Axis {
  view: TimeRange;
  ticks: { ns: number; label: string }[];
  tickNs: number;
  /** The start and the end of each. */
  gapsNs: Float64Array;
  markersNs: number[];
  selection: TimeRange | null;
}

export interface Scene extends Axis {
  width: number;
  height: number;
  pixelRatio: number;
  isMoving: boolean;
  inks: Inks;
  /** From top to bottom. */
  strips: Placed[];
}

/** A scene on its way. Data is sent when it first appears, and the text refers to it by number. */
export interface Parcel {
  text: string;
  newData: Map<number, object>;
}

const isData = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && ('bucketNs' in value || ArrayBuffer.isView(value));

export class Packer {
  readonly #numbers = new WeakMap<object, number>();
  #count = 0;
  #last = { text: '', numbers: new Set<number>() };

  /** Null if the scene is the same as the last. */
  pack(scene: Scene): Parcel | null {
    const [numbers, newData] = [new Set<number>(), new Map<number, object>()];
    const text = JSON.stringify(scene, (_, value: unknown) => {
      if (!isData(value)) return value;
      const data = this.#numbers.get(value) ?? ++this.#count;
      this.#numbers.set(value, data);
      numbers.add(data);
      if (!this.#last.numbers.has(data)) newData.set(data, value);
      return { data };
    });
    if (text === this.#last.text) return null;
    this.#last = { text, numbers };
    return { text, newData };
  }
}

/** Keeps the data of the last scene, and no more. */
export class Unpacker {
  #kept = new Map<number, object | undefined>();

  unpack({ text, newData }: Parcel): Scene {
    const before = this.#kept;
    this.#kept = new Map();
    return JSON.parse(text, (_, value: { data?: number } | null) => {
      if (value?.data === undefined) return value;
      const data = newData.get(value.data) ?? before.get(value.data);
      this.#kept.set(value.data, data);
      return data;
    }) as Scene;
  }
}
