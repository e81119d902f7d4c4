import type { Series, TimeRange } from '../../lib/backend';
import { roundUp } from '../../lib/numbers';
import { lengthOf } from '../../lib/range';
import { emptySeries, resample, type Layer } from './buckets';
import { NOWHERE, pixelOf, subpixels, weightOf, type Raster } from './raster';
import type { PlotStrip, Scale, Scene } from './scene';

/** What lies behind every plot on one axis, an entry for each column of device pixels. */
export interface Backdrop {
  row: Int32Array;
  gaps: Uint8Array;
  /** The columns of the grid. */
  ticks: number[];
}

/** A line with an entry for each column. */
interface Columns {
  pixel: number;
  columns: Series;
  /** The highest interval of each column, which `columns` blurs where it holds a level. */
  peaks: Float32Array;
  isLevel: boolean;
}

const SCALE_STEPS = [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10];
const WEIGHT = {
  area: weightOf(0.13),
  band: weightOf(0.22),
  /** Around a level the band spans each frame's whole rise and fall, and would hide it. */
  levelBand: weightOf(0.07),
  watermark: weightOf(0.55),
  stack: weightOf(0.62),
  lonePeak: weightOf(0.7),
  line: weightOf(0.92),
};
/** A peak is a lone one if it stands this share of the plot above all others within this many pixels. */
const LONE_PEAK = { share: 0.2, reachPx: 24 };
const CALM_CROSSINGS_PER_PIXEL = 0.08;
const LINE_PX = 1.3;
const HEADROOM_PX = { bare: 4, labelled: 13 };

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

export function backdropFor({ view, ticks, gapsNs, inks }: Scene, columns: number): Backdrop {
  const columnAt = (ns: number) => Math.floor(((ns - view.start_ns) / lengthOf(view)) * columns);
  const grid = ticks.map(({ ns }) => columnAt(ns)).filter((x) => x > 0 && x < columns);
  const row = new Int32Array(columns).fill(pixelOf(inks.surface));
  const backdrop = { row, gaps: new Uint8Array(columns), ticks: grid };
  for (const x of grid) row[x] = pixelOf(inks.grid);
  for (let at = 0; at < gapsNs.length; at += 2) {
    const [startNs, endNs] = [gapsNs[at] as number, gapsNs[at + 1] as number];
    if (endNs < view.start_ns || startNs > view.end_ns) continue;
    // However short, a gap stays wide enough to be seen.
    backdrop.gaps.fill(1, Math.max(0, columnAt(startNs)), Math.max(columnAt(endNs), columnAt(startNs) + 2));
  }
  return backdrop;
}

export function paintBackdrop(raster: Raster, backdrop: Backdrop, { inks, pixelRatio }: Scene) {
  raster.clear(backdrop.row);
  const [spacing, pixel] = [Math.round(6 * pixelRatio), pixelOf(inks.faint)];
  for (let x = backdrop.gaps.indexOf(1); x >= 0; x = backdrop.gaps.indexOf(1, x + 1)) raster.hatch(x, spacing, pixel);
}

/** The height in subpixels of each value. */
type Outline = (values: Float32Array, into: Int32Array) => Int32Array;

/** Outlines and columns are needed only while one plot is painted, so all plots share them. */
let scratch: [Int32Array, Int32Array] = [new Int32Array(), new Int32Array()];
let spareColumns: Series[] = [];

/** Where a line leaps at every pixel its risers would make a solid bar code, so the more it leaps the paler they are. */
function riserWeight(heights: Int32Array, plotHeight: number, pixelRatio: number): number {
  let travel = 0;
  for (let x = 1; x < heights.length; x++) {
    const step = Math.abs((heights[x] as number) - (heights[x - 1] as number));
    if (step < NOWHERE / 2) travel += step;
  }
  const crossingsPerPixel = (travel * pixelRatio) / (subpixels(plotHeight) * heights.length);
  return Math.max(WEIGHT.band, WEIGHT.line * Math.min(1, CALM_CROSSINGS_PER_PIXEL / crossingsPerPixel)) | 0;
}

function paintLine(raster: Raster, heights: Int32Array, pixel: number, pixelRatio: number) {
  const riser = riserWeight(heights, raster.height, pixelRatio);
  const half = subpixels((LINE_PX * pixelRatio) / 2);
  const reach = Math.round(pixelRatio) || 1;
  for (let x = 0; x < raster.width; x++) {
    const here = heights[x] as number;
    if (here === NOWHERE) continue;
    // Joining each column to one a line's width back draws the risers of steps as thick as their treads.
    const before = heights[Math.max(0, x - reach)] as number;
    const other = before === NOWHERE ? here : before;
    const leaps = Math.abs(here - other) > 4 * half;
    raster.column(x, Math.min(here, other) - half, Math.max(here, other) + half, pixel, leaps ? riser : WEIGHT.line);
  }
}

/** The band is pale, so one column of it would be missed. What stands far above its surroundings is drawn in full. */
function paintLonePeaks(raster: Raster, peaks: Int32Array, pixel: number, pixelRatio: number) {
  const reach = Math.round(LONE_PEAK.reachPx * pixelRatio);
  const leastRise = subpixels(LONE_PEAK.share * raster.height);
  // One bucket may fill the columns next to a peak too, so they do not count as its surroundings.
  const nearest = Math.ceil(1.5 * pixelRatio);
  const floor = subpixels(raster.height);
  for (let x = 0; x < raster.width; x++) {
    const top = peaks[x] as number;
    let foot = floor;
    for (let away = nearest; away <= reach && foot - top >= leastRise; away++) {
      if (x >= away) foot = Math.min(foot, peaks[x - away] as number);
      if (x + away < raster.width) foot = Math.min(foot, peaks[x + away] as number);
    }
    if (foot - top >= leastRise && foot < floor) raster.column(x, top, foot, pixel, WEIGHT.lonePeak);
  }
}

function paintOverlaid(raster: Raster, lines: Columns[], outline: Outline, zero: number, pixelRatio: number) {
  const [upper, lower] = scratch;
  for (const { pixel, columns, peaks, isLevel } of lines) {
    // The bands of several levels would all fill the plot, and mix to grey.
    if (!isLevel || lines.length === 1) {
      const weight = isLevel ? WEIGHT.levelBand : WEIGHT.band;
      raster.between(outline(columns.max, upper), outline(columns.min, lower), pixel, weight);
    }
    paintLonePeaks(raster, isLevel ? outline(peaks, upper) : upper, pixel, pixelRatio);
    if (lines.length === 1)
      raster.between(isLevel ? outline(columns.value, lower) : lower, upper.fill(zero), pixel, WEIGHT.area);
  }
  for (const { pixel, columns } of lines.toReversed())
    paintLine(raster, outline(columns.value, upper), pixel, pixelRatio);
}

function paintStacked(raster: Raster, lines: Columns[], outline: Outline, zero: number, pixelRatio: number) {
  let [upper, lower] = scratch;
  const sums = new Float32Array(raster.width);
  lower.fill(zero);
  for (const { pixel, columns } of lines) {
    for (let x = 0; x < raster.width; x++) sums[x] = (sums[x] as number) + (columns.value[x] || 0);
    raster.between(outline(sums, upper), lower, pixel, WEIGHT.stack);
    [upper, lower] = [lower, upper];
  }
  // Peaks need not coincide, so they cannot be added; but the sum did reach the highest of them.
  for (const { pixel, columns, peaks, isLevel } of lines) {
    raster.between(outline(columns.max, upper), lower, pixel, isLevel ? WEIGHT.levelBand : WEIGHT.band);
    paintLonePeaks(raster, outline(peaks, upper), pixel, pixelRatio);
  }
}

export function paintPlot(raster: Raster, plot: PlotStrip, view: TimeRange, { inks, pixelRatio }: Scene) {
  if (scratch[0].length !== raster.width) {
    [scratch, spareColumns] = [[new Int32Array(raster.width), new Int32Array(raster.width)], []];
  }
  let used = 0;
  const columnsOf = (layers: Layer[]) => {
    const columns = (spareColumns[used++] ??= emptySeries(raster.width));
    resample(layers, view, columns);
    return columns;
  };
  const lines = plot.lines.map(({ color, layers, levels = [] }) => {
    const fine = columnsOf(layers);
    const pixel = pixelOf(inks.series[color] ?? inks.muted);
    return {
      pixel,
      columns: levels.length > 0 ? columnsOf(levels) : fine,
      peaks: fine.max,
      isLevel: levels.length > 0,
    };
  });
  const { low, high } = plot.scale;
  const floor = subpixels(raster.height - pixelRatio / 2);
  const headroomPx = plot.labelled ? HEADROOM_PX.labelled : HEADROOM_PX.bare;
  const perUnit = (floor - subpixels(headroomPx * pixelRatio)) / (high - low);
  const zero = (floor + low * perUnit) | 0;
  const outline: Outline = (values, into) => toHeights(values, zero, perUnit, into);
  (plot.stacked ? paintStacked : paintOverlaid)(raster, lines, outline, zero, pixelRatio);

  const [dash, pixel] = [Math.round(4 * pixelRatio), pixelOf(inks.warning)];
  for (const watermark of plot.watermarks.filter((level) => level <= high)) {
    const row = Math.round((zero - watermark * perUnit) / subpixels(1));
    const [top, bottom] = [subpixels(row), subpixels(row + pixelRatio)];
    for (let x = 0; x < raster.width; x++) {
      if (x % (2 * dash) < dash) raster.column(x, top, bottom, pixel, WEIGHT.watermark);
    }
  }
}

function toHeights(values: Float32Array, zero: number, perUnit: number, into: Int32Array): Int32Array {
  for (let x = 0; x < into.length; x++) {
    const height = zero - (values[x] as number) * perUnit;
    into[x] = height < NOWHERE ? (height > 0 ? height : 0) : NOWHERE;
  }
  return into;
}
