import { formatDuration } from '../../lib/format';
import { NEUTRAL_COLOR } from '../../lib/palette';
import { lengthOf } from '../../lib/range';
import { pixelOf, subpixels, weightOf, type Raster } from './raster';
import { ZONE_FIELDS, type Inks, type Scene, type ZoneLook, type ZoneStrip } from './scene';
import { stretchesOf } from './stretches';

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

interface Label {
  look: ZoneLook;
  lengthNs: number;
  left: number;
  middle: number;
  roomPx: number;
}

/** Paints zones over what the raster holds, and gives the labels that there may be room for. */
export function paintZones(raster: Raster, { layers, hovered }: ZoneStrip, scene: Scene): Label[] {
  const { view, inks, pixelRatio: ratio } = scene;
  const pixels = inks.series.map(pixelOf);
  const columnsPerNs = raster.width / lengthOf(view);
  const labels: Label[] = [];

  for (const stretch of stretchesOf(layers, view.start_ns, view.end_ns)) {
    const { start_ns: fromNs, end_ns: toNs, zones } = stretch;
    const { fields } = zones;
    for (let at = 0; at < fields.length; at += ZONE_FIELDS) {
      const startNs = fields[at] as number;
      const endNs = fields[at + 1] as number;
      if (endNs < fromNs || startNs >= toNs) continue;
      const row = fields[at + 2] as number;
      const look = zones.looks[fields[at + 4] as number] as ZoneLook;
      // A limit's length is its share of the time, so nothing is added to it or taken from it.
      const isShare = look.kind === 'bottleneck';
      const left = (Math.max(fromNs, startNs) - view.start_ns) * columnsPerNs;
      const right = Math.max(
        left + (isShare ? 0 : MIN_COVERAGE),
        (Math.min(toNs, endNs) - view.start_ns) * columnsPerNs,
      );
      const opacity = look.faded ? OPACITY.faded : look.color === NEUTRAL_COLOR ? OPACITY.neutral : OPACITY.usual;
      const strength = opacity * (hovered?.row === row && hovered.start_ns === startNs ? HOVER_GAIN : 1);
      const topPx = ZONE_INSET_PX + row * ZONE_ROW_PX;
      const top = subpixels(topPx * ratio);
      const bottom = subpixels((topPx + ZONE_ROW_PX - 1) * ratio);
      // Wide zones are set apart by a hairline; narrow ones share a column by how much of it each covers.
      const isWide = right - left > (look.kind === 'frame' ? HAIRLINE_FROM_PX.frame : HAIRLINE_FROM_PX.other) * ratio;
      const end = Math.min(raster.width, isWide && !isShare && endNs <= toNs ? right - ratio : right);
      for (let x = Math.floor(left); x < end; x++) {
        const weight = weightOf(strength * (Math.min(end, x + 1) - Math.max(left, x)));
        raster.column(x, top, bottom, pixels[look.color] as number, weight);
      }
      if (fields[at + 3] === 1 && right - left >= MIN_LABELLED_PX * ratio) {
        const [middle, roomPx] = [topPx + ZONE_ROW_PX / 2, (right - left) / ratio - 8];
        labels.push({ look, lengthNs: endNs - startNs, left: left / ratio + 4, middle, roomPx });
      }
    }
  }
  return labels;
}

function fitted(context: OffscreenCanvasRenderingContext2D, { look, lengthNs, roomPx }: Label): string {
  // Frames all have one name, and differ in their length. Half of that figure would say nothing.
  const label = look.kind === 'frame' ? formatDuration(lengthNs) : look.label;
  const widthOf = (text: string) => context.measureText(text).width;
  const fullPx = widthOf(label);
  if (fullPx <= roomPx) return label;
  if (look.kind === 'frame') return '';
  // Letters differ in width, so the proportion is only a first guess.
  for (let letters = Math.floor((label.length * roomPx) / fullPx); letters >= 3; letters--) {
    const text = `${label.slice(0, letters)}…`;
    if (widthOf(text) <= roomPx) return text;
  }
  return '';
}

export function labelZones(context: OffscreenCanvasRenderingContext2D, labels: Label[], inks: Inks) {
  if (labels.length === 0) return;
  context.font = '11px Inter, sans-serif';
  context.textBaseline = 'middle';
  for (const label of labels) {
    context.fillStyle = label.look.faded ? inks.muted : inks.text;
    context.fillText(fitted(context, label), label.left, label.middle);
  }
}
