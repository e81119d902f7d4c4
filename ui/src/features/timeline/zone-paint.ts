import type { NamedZone, TimeRange, ZoneName } from '../../lib/backend';
import type { CanvasColors } from '../../lib/canvas-colors';
import { NEUTRAL_COLOR } from '../../lib/palette';
import { lengthOf } from '../../lib/range';
import { pixelOf, subpixels, weightOf, type Raster } from './raster';
import type { Stretch } from './stretches';

export const ZONE_ROW_PX = 16;
/** Kept clear above the first row and below the last. */
export const ZONE_INSET_PX = 2;

const MIN_LABELLED_PX = 30;
/** However short, a zone gets this much of a column. */
const MIN_COVERAGE = 0.8;
/** Frames have one colour, so nothing but the hairline tells them apart. */
const HAIRLINE_FROM_PX = { frame: 3, other: 6 };
const OPACITY = { faded: 0.1, neutral: 0.25, usual: 0.42 };
const HOVER_GAIN = 1.4;

export interface ZonePicture {
  stretches: readonly Stretch[];
  view: TimeRange;
  hovered: NamedZone | undefined;
  lookOf: (name: ZoneName) => { color: number; faded: boolean };
  labelOf: (zone: NamedZone) => string;
}

function fitted(context: CanvasRenderingContext2D, label: string, roomPx: number, mayCut: boolean): string {
  const widthOf = (text: string) => context.measureText(text).width;
  const fullPx = widthOf(label);
  if (fullPx <= roomPx) return label;
  if (!mayCut) return '';
  // Letters differ in width, so the proportion is only a first guess.
  for (let letters = Math.floor((label.length * roomPx) / fullPx); letters >= 3; letters--) {
    const text = `${label.slice(0, letters)}…`;
    if (widthOf(text) <= roomPx) return text;
  }
  return '';
}

/** Paints zones over what the raster holds, and puts it on the canvas with their labels. */
export function drawZones(
  context: CanvasRenderingContext2D,
  raster: Raster,
  { stretches, view, hovered, lookOf, labelOf }: ZonePicture,
  colors: CanvasColors,
  ratio: number,
) {
  // Thousands of zones share a few names.
  const paints = new Map<ZoneName, { pixel: number; opacity: number }>();
  const paintOf = (name: ZoneName) => {
    const { color, faded } = lookOf(name);
    const opacity = OPACITY[faded ? 'faded' : color === NEUTRAL_COLOR ? 'neutral' : 'usual'];
    const paint = { pixel: pixelOf(colors.series(color)), opacity };
    paints.set(name, paint);
    return paint;
  };
  const columnsPerNs = raster.width / lengthOf(view);
  const labels: { text: string; left: number; middle: number; faded: boolean }[] = [];
  context.font = '11px Inter, sans-serif';

  for (const stretch of stretches) {
    const [fromNs, toNs] = [Math.max(view.start_ns, stretch.start_ns), Math.min(view.end_ns, stretch.end_ns)];
    for (const zone of fromNs < toNs ? stretch.zones : []) {
      if (zone.end_ns < fromNs || zone.start_ns >= toNs) continue;
      const left = (Math.max(fromNs, zone.start_ns) - view.start_ns) * columnsPerNs;
      const right = Math.max(left + MIN_COVERAGE, (Math.min(toNs, zone.end_ns) - view.start_ns) * columnsPerNs);
      const { pixel, opacity } = paints.get(zone.name) ?? paintOf(zone.name);
      const strength = opacity * (zone === hovered ? HOVER_GAIN : 1);
      const topPx = ZONE_INSET_PX + zone.row * ZONE_ROW_PX;
      const [top, bottom] = [subpixels(topPx * ratio), subpixels((topPx + ZONE_ROW_PX - 1) * ratio)];
      // Wide zones are set apart by a hairline; narrow ones share a column by how much of it each covers.
      const isWide = right - left > HAIRLINE_FROM_PX[zone.name.kind === 'frame' ? 'frame' : 'other'] * ratio;
      const end = Math.min(raster.width, isWide && zone.end_ns <= toNs ? right - ratio : right);
      for (let x = Math.floor(left); x < end; x++) {
        raster.column(x, top, bottom, pixel, weightOf(strength * (Math.min(end, x + 1) - Math.max(left, x))));
      }
      if (zone.count === 1 && right - left >= MIN_LABELLED_PX * ratio) {
        // A frame's label is a figure, and half of one says nothing.
        const text = fitted(context, labelOf(zone), (right - left) / ratio - 8, zone.name.kind !== 'frame');
        labels.push({ text, left: left / ratio, middle: topPx + ZONE_ROW_PX / 2, faded: opacity === OPACITY.faded });
      }
    }
  }
  context.putImageData(raster.image, 0, 0);

  context.textBaseline = 'middle';
  for (const { text, left, middle, faded } of labels) {
    context.fillStyle = faded ? colors.muted : colors.text;
    context.fillText(text, left + 4, middle);
  }
}
