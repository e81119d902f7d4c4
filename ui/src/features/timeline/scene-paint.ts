import type { TimeRange } from '../../lib/backend';
import { clamp } from '../../lib/numbers';
import { lengthOf } from '../../lib/range';
import { backdropFor, paintBackdrop, paintPlot, type Backdrop } from './plot';
import { DRAFT_COLUMN_PX, pixelOf, Raster } from './raster';
import type { OverviewStrip, Placed, Scene } from './scene';
import { labelZones, paintZones } from './zone-paint';

type Context = OffscreenCanvasRenderingContext2D;

const MINOR_TICKS = 5;
/** How many pixels of plots can be painted in a few milliseconds. */
const MAX_PIXELS_IN_MOTION = 800_000;
/** As the last two digits of a colour. */
const OPACITY = { selection: '1a', outOfView: '73', marker: 'b3' };

/** Zoomed far in, a true position would be more pixels than a canvas can count. */
const xOn = (range: TimeRange, width: number) => (ns: number) =>
  clamp(((ns - range.start_ns) / lengthOf(range)) * width, -width, 2 * width);

function fill(context: Context, color: string, ...box: [x: number, y: number, width: number, height: number]) {
  context.fillStyle = color;
  context.fillRect(...box);
}

function drawRuler(context: Context, { view, ticks, tickNs, width, inks }: Scene, height: number) {
  const xOf = xOn(view, width);
  fill(context, inks.surface, 0, 0, width, height);
  context.font = '10px Inter, sans-serif';
  for (const { ns, label } of ticks) {
    for (let minor = 0; minor < MINOR_TICKS; minor++) {
      const top = minor === 0 ? 5 : height - 3;
      fill(context, inks.border, Math.floor(xOf(ns + (minor * tickNs) / MINOR_TICKS)), top, 1, height - top);
    }
    const left = xOf(ns) + 5;
    context.fillStyle = inks.muted;
    if (left >= 0 && left + context.measureText(label).width < width) context.fillText(label, left, 14);
  }
}

/** The frame that shows where the view is, and where the selection and the markers are. */
function drawOverview(context: Context, scene: Scene, { range }: OverviewStrip, height: number) {
  const { view, selection, markersNs, width, inks } = scene;
  const xOf = xOn(range, width);
  const across = Math.max(4, Math.round(xOf(view.end_ns) - xOf(view.start_ns)));
  const left = Math.min(width - across, Math.round(xOf(view.start_ns)));
  fill(context, inks.panel + OPACITY.outOfView, 0, 0, left, height);
  fill(context, inks.panel + OPACITY.outOfView, left + across, 0, width, height);
  context.fillStyle = inks.accent;
  context.beginPath();
  context.roundRect(left, 0, across, height, 3);
  context.rect(left + 2, 1, across - 4, height - 2);
  context.fill('evenodd');
  if (selection) {
    const [from, to] = [xOf(selection.start_ns), xOf(selection.end_ns)];
    fill(context, inks.accent, from, height - 3, Math.max(2, to - from), 3);
  }
  for (const ns of markersNs) fill(context, inks.warning, xOf(ns), 0, 2, 7);
}

/** What runs down across all tracks. */
function drawCursors(context: Context, { view, selection, markersNs, width, height, inks }: Scene, top: number) {
  const columnOf = (ns: number) => Math.floor(xOn(view, width)(ns));
  if (selection) {
    const [left, right] = [columnOf(selection.start_ns), columnOf(selection.end_ns)];
    fill(context, inks.accent + OPACITY.selection, left, top, right - left, height);
    for (const x of [left, right]) fill(context, inks.accent, x, top, 1, height);
  }
  for (const x of new Set(markersNs.map(columnOf))) {
    if (x < 0 || x >= width) continue;
    for (let y = top; y < height; y += 6) fill(context, inks.warning + OPACITY.marker, x, y, 1, 3);
  }
}

/** The lowest row of pixels is the line that parts a strip from the next. */
function paintStrip(
  context: Context,
  scene: Scene,
  backdrop: Backdrop,
  draft: Backdrop | null,
  { strip, ...place }: Placed,
) {
  const { view, width, inks, pixelRatio } = scene;
  const rowAt = (y: number) => Math.round(y * pixelRatio);
  const [top, from, to] = [rowAt(place.top), rowAt(place.shownFrom), rowAt(place.shownTo)];
  const raster = new Raster(context.canvas.width, Math.max(1, rowAt(place.bottom - 1) - top));
  const height = raster.height / pixelRatio;
  const show = () => context.putImageData(raster.image, 0, top, 0, from - top, raster.width, to - from);

  context.save();
  context.setTransform(pixelRatio, 0, 0, pixelRatio, 0, top);
  context.beginPath();
  context.rect(0, (from - top) / pixelRatio, width + 1, (to - from) / pixelRatio);
  context.clip();
  if (strip.kind === 'heading') {
    fill(context, inks.panel, 0, 0, width + 1, height);
  } else if (strip.kind === 'ruler') {
    drawRuler(context, scene, height);
  } else if (strip.kind === 'overview') {
    paintBackdrop(raster, backdropFor({ ...scene, view: strip.range, ticks: [] }, raster.width), scene);
    paintPlot(raster, strip.plot, strip.range, scene);
    show();
    drawOverview(context, scene, strip, height);
  } else if (strip.kind === 'plot' && draft) {
    const narrow = new Raster(draft.row.length, raster.height);
    paintBackdrop(narrow, draft, scene);
    paintPlot(narrow, strip, view, scene);
    raster.stretchFrom(narrow);
    for (const x of backdrop.ticks) raster.replace(x, pixelOf(inks.surface), pixelOf(inks.grid));
    show();
  } else if (strip.kind === 'plot') {
    paintBackdrop(raster, backdrop, scene);
    paintPlot(raster, strip, view, scene);
    show();
  } else {
    paintBackdrop(raster, backdrop, scene);
    const labels = paintZones(raster, strip, scene);
    show();
    labelZones(context, labels, inks);
  }
  fill(context, inks.grid, 0, height, width + 1, 2);
  context.restore();
}

/** In a large view that moves, plots get wider columns. They still hold every extreme, and the motion hides them. */
function draftFor(scene: Scene, across: number): Backdrop | null {
  const plots = scene.strips.filter(({ strip }) => strip.kind === 'plot');
  const pixels = across * scene.pixelRatio * plots.reduce((sum, { top, bottom }) => sum + bottom - top, 0);
  if (!scene.isMoving || pixels <= MAX_PIXELS_IN_MOTION) return null;
  return backdropFor({ ...scene, ticks: [] }, Math.ceil(across / DRAFT_COLUMN_PX));
}

export function paintScene(context: Context, scene: Scene) {
  const { canvas } = context;
  const { pixelRatio, strips, inks } = scene;
  const [across, down] = [Math.round(scene.width * pixelRatio), Math.round(scene.height * pixelRatio)];
  if (canvas.width !== across || canvas.height !== down) [canvas.width, canvas.height] = [across, down];
  const [backdrop, draft] = [backdropFor(scene, across), draftFor(scene, across)];

  context.resetTransform();
  let reached = 0;
  for (const placed of strips) {
    const from = Math.round(placed.shownFrom * pixelRatio);
    if (from > reached) fill(context, inks.surface, 0, reached, across, from - reached);
    paintStrip(context, scene, backdrop, draft, placed);
    reached = Math.round(placed.shownTo * pixelRatio);
  }
  fill(context, inks.surface, 0, reached, across, down - reached);
  context.scale(pixelRatio, pixelRatio);
  drawCursors(context, scene, strips.find(({ strip }) => strip.kind === 'ruler')?.top ?? 0);
}
