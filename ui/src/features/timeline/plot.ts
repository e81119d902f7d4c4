import type { Series, TimeRange } from '../../lib/backend';
import type { CanvasColors } from '../../lib/canvas-colors';
import { roundUp } from '../../lib/numbers';
import { lengthOf } from '../../lib/range';
import { pixelOf, type Raster } from './raster';

export interface Scale {
  low: number;
  high: number;
}

/** What lies behind every plot on one axis, an entry for each column of device pixels. */
export interface Backdrop {
  row: Int32Array;
  gaps: Uint8Array;
}

export interface Plot {
  lines: { color: string; columns: Series }[];
  scale: Scale;
  stacked: boolean;
  watermarks: readonly number[];
}

const SCALE_STEPS = [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10];
const OPACITY = { area: 0.13, band: 0.22, stack: 0.62 };
const LINE_PX = 1.3;
const HEADROOM_PX = 4;

/** Round limits that hold all of the series. Percentages always span 0 to 100, and more if they go past it. */
export function scaleFor(series: readonly Series[], stacked: boolean, isPercent: boolean): Scale {
  let [low, high] = [0, 0];
  const length = Math.max(0, ...series.map(({ value }) => value.length));
  for (let index = 0; index < length; index++) {
    let sum = 0;
    for (const { value, min, max } of series) {
      if ((min[index] as number) < low) low = min[index] as number;
      if ((max[index] as number) > high) high = max[index] as number;
      sum += value[index] || 0;
    }
    if (stacked && sum > high) high = sum;
  }
  // Clocks that are read a tick apart put a full percentage a hair over 100, which is not worth a taller axis.
  const top = isPercent && high <= 103 ? 100 : high > 0 ? roundUp(high, SCALE_STEPS) : Number(low === 0);
  return { low: low < 0 ? -roundUp(-low, SCALE_STEPS) : 0, high: top };
}

export function backdropFor(
  view: TimeRange,
  columns: number,
  ticksNs: readonly number[],
  gaps: readonly TimeRange[],
  colors: CanvasColors,
): Backdrop {
  const columnAt = (ns: number) => Math.floor(((ns - view.start_ns) / lengthOf(view)) * columns);
  const backdrop = { row: new Int32Array(columns).fill(pixelOf(colors.surface)), gaps: new Uint8Array(columns) };
  for (const ns of ticksNs) if (ns > view.start_ns) backdrop.row[columnAt(ns)] = pixelOf(colors.grid);
  for (const { start_ns, end_ns } of gaps) {
    if (end_ns < view.start_ns || start_ns > view.end_ns) continue;
    // However short, a gap stays wide enough to be seen.
    backdrop.gaps.fill(1, Math.max(0, columnAt(start_ns)), Math.max(columnAt(end_ns), columnAt(start_ns) + 2));
  }
  return backdrop;
}

export function paintBackdrop(raster: Raster, backdrop: Backdrop, colors: CanvasColors, pixelRatio: number) {
  raster.clear(backdrop.row);
  const [spacing, pixel] = [Math.round(6 * pixelRatio), pixelOf(colors.faint)];
  for (let x = 0; x < raster.width; x++) if (backdrop.gaps[x]) raster.hatch(x, spacing, pixel);
}

type ToY = (value: number) => number;

function paintLine(raster: Raster, values: Float32Array, pixel: number, y: ToY, pixelRatio: number) {
  const [half, reach] = [(LINE_PX * pixelRatio) / 2, Math.round(pixelRatio) || 1];
  for (let x = 0; x < raster.width; x++) {
    const here = y(values[x] as number);
    if (Number.isNaN(here)) continue;
    // Joining each column to one a line's width back draws the risers of steps as thick as their treads.
    const before = y(values[Math.max(0, x - reach)] as number);
    const other = Number.isNaN(before) ? here : before;
    raster.column(x, Math.min(here, other) - half, Math.max(here, other) + half, pixel, 0.92);
  }
}

function paintOverlaid(raster: Raster, { lines }: Plot, y: ToY, pixelRatio: number) {
  for (const { color, columns } of lines) {
    const pixel = pixelOf(color);
    for (let x = 0; x < raster.width; x++) {
      const [top, bottom] = [y(columns.max[x] as number), y(columns.min[x] as number)];
      raster.column(x, top, bottom, pixel, OPACITY.band);
      if (lines.length === 1) raster.column(x, bottom, y(0), pixel, OPACITY.area);
    }
  }
  for (const { color, columns } of lines.toReversed()) paintLine(raster, columns.value, pixelOf(color), y, pixelRatio);
}

function paintStacked(raster: Raster, { lines }: Plot, y: ToY) {
  const pixels = lines.map(({ color }) => pixelOf(color));
  for (let x = 0; x < raster.width; x++) {
    let [sum, peak, peakPixel] = [0, 0, 0];
    for (const [index, { columns }] of lines.entries()) {
      const value = columns.value[x] || 0;
      raster.column(x, y(sum + value), y(sum), pixels[index] as number, OPACITY.stack);
      sum += value;
      if ((columns.max[x] as number) > peak) [peak, peakPixel] = [columns.max[x] as number, pixels[index] as number];
    }
    // Peaks need not coincide, so they cannot be added; but the sum did reach the highest of them.
    raster.column(x, y(peak), y(sum), peakPixel, OPACITY.band);
  }
}

export function paintPlot(raster: Raster, plot: Plot, colors: CanvasColors, pixelRatio: number) {
  const { low, high } = plot.scale;
  const floor = raster.height - pixelRatio / 2;
  const perUnit = (floor - HEADROOM_PX * pixelRatio) / (high - low);
  const y = (value: number) => floor - (value - low) * perUnit;

  if (plot.stacked) paintStacked(raster, plot, y);
  else paintOverlaid(raster, plot, y, pixelRatio);

  const [dash, pixel] = [Math.round(4 * pixelRatio), pixelOf(colors.warning)];
  for (const watermark of plot.watermarks) {
    const top = Math.round(y(watermark));
    for (let x = 0; x < raster.width; x++)
      if (x % (2 * dash) < dash) raster.column(x, top, top + pixelRatio, pixel, 0.55);
  }
}
