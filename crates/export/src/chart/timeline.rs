//! Counters over time, in tracks that share one axis.

use std::io::Write;
use std::ops::Range;

use oascope_capture::{Capture, CounterInfo, Series, Window};
use oascope_metrics::{ROLES, format_duration};
use plotters::style::Color;
use plotters::style::text_anchor::HPos;

use super::axis::{Axis, Measure};
use super::canvas::{Area, Canvas, LABEL, Point, SMALL};
use super::frame::{Drawing, Frame, Heading, Heights, Image};
use super::{ChartStyle, tracks};
use crate::error::Result;
use crate::progress::covered;
use crate::text::file_name;

const LEGEND_HEIGHT: f64 = 26.0;
const TRACK_SPACING: f64 = 12.0;
const TIME_AXIS_HEIGHT: f64 = 26.0;
/// A narrower column of the band would be too faint to show a spike.
const BUCKET_WIDTH: f64 = 1.5;
/// Shared by all curves. Each takes up to 70 bytes of SVG, which so stays under 1 MB.
const MAX_BUCKETS: usize = 11_000;
const MAX_MARKERS: usize = 100;

pub(crate) fn write(
    capture: &Capture,
    asked: &[Vec<String>],
    mut markers: Vec<(u64, String)>,
    window: &Window,
    style: &ChartStyle,
    image: Image,
    out: impl Write,
) -> Result<()> {
    let tracks = tracks::resolve(capture, asked)?;
    let count = tracks.len() as f64;
    let heights = Heights {
        least: TIME_AXIS_HEIGHT + count * (LEGEND_HEIGHT + TRACK_SPACING + 30.0),
        usual: TIME_AXIS_HEIGHT + (count * 122.0).max(360.0),
    };
    let frame = Frame::new(style, image, heights)?;
    let curves = tracks.iter().map(Vec::len).sum::<usize>().max(1);
    let buckets = ((frame.body().width() / BUCKET_WIDTH) as usize).min(MAX_BUCKETS / curves);
    markers.truncate(MAX_MARKERS);
    let timeline = Timeline::load(capture, &tracks, markers, window, buckets)?;
    frame.write(Heading::of(capture, window, file_name(capture)), &timeline, out)
}

struct Curve {
    name: String,
    color: usize,
    series: Series,
    /// Over the whole range.
    overall: Option<f64>,
}

struct Track {
    measure: Measure,
    curves: Vec<Curve>,
}

struct Timeline {
    range: Range<u64>,
    buckets: usize,
    tracks: Vec<Track>,
    gaps: Vec<Range<u64>>,
    markers: Vec<(u64, String)>,
    /// A table without times, whose rows are laid end to end.
    untimed: bool,
    /// A table without durations, whose times only number its rows.
    by_row: bool,
    rotated: bool,
}

impl Timeline {
    fn load(
        capture: &Capture,
        tracks: &[Vec<CounterInfo>],
        markers: Vec<(u64, String)>,
        window: &Window,
        buckets: usize,
    ) -> Result<Self> {
        let (info, range) = (capture.info(), covered(capture, window));
        if range.is_empty() {
            return Err(capture.lack_of_rows(window, oascope_capture::Grouping::Total).into());
        }
        let window = window.during(window.from_ns, range.end);
        let symbols: Vec<_> = tracks.iter().flatten().map(|counter| &counter.symbol).collect();
        let selection = capture.select(&symbols)?;
        let series = capture.series(&selection, &window, buckets)?;
        let total = capture.total(&selection, &window, false)?;
        if total.is_none()
            && series.iter().all(|series| series.value.iter().all(|value| value.is_nan()))
        {
            return Err(capture.lack_of_rows(&window, oascope_capture::Grouping::Total).into());
        }
        let track = |counters: &Vec<CounterInfo>| {
            let curve = |(place, counter): (usize, &CounterInfo)| {
                let at =
                    selection.counters().iter().position(|other| other.symbol == counter.symbol)?;
                Some(Curve {
                    name: counter.name.clone(),
                    color: ROLES.color_of_group(&counters[0].group) + place,
                    series: series[at].clone(),
                    overall: total
                        .as_ref()
                        .map(|row| row.drawn(at))
                        .filter(|level| !level.is_nan()),
                })
            };
            let curves = counters.iter().enumerate().filter_map(curve).collect();
            Track { measure: Measure::of(&counters[0]), curves }
        };
        let gaps = capture.gaps(&window);
        Ok(Self {
            buckets,
            tracks: tracks.iter().map(track).collect(),
            gaps: merged(gaps.iter(), (range.end - range.start) / buckets as u64),
            markers,
            untimed: info.table.as_ref().is_some_and(|table| !table.timed),
            by_row: !capture.info().has_durations(),
            rotated: info.sets.len() > 1,
            range,
        })
    }

    /// As one shape, since there can be hundreds.
    fn draw_gaps(&self, canvas: &Canvas, time: &Axis, plot: Area) {
        let outline = self.gaps.iter().flat_map(|gap| {
            let left = time.x(gap.start as f64, plot);
            let right = time.x(gap.end as f64, plot).max(left + BUCKET_WIDTH);
            [(left, plot.bottom), (left, plot.top), (right, plot.top), (right, plot.bottom)]
        });
        if !self.gaps.is_empty() {
            canvas.polygon(outline, canvas.palette.faint.mix(0.35));
        }
    }

    fn draw_markers(&self, canvas: &Canvas, time: &Axis, plot: Area, labelled: bool) {
        let xs: Vec<_> =
            self.markers.iter().map(|(time_ns, _)| time.x(*time_ns as f64, plot)).collect();
        for (at, (_, text)) in self.markers.iter().enumerate() {
            let top = if labelled { plot.top - LEGEND_HEIGHT - 14.0 } else { plot.top };
            let bottom = if labelled { top + 14.0 } else { plot.bottom };
            canvas.line([(xs[at], top), (xs[at], bottom)], canvas.palette.muted, 1.0);
            if labelled {
                let right = xs.get(at + 1).map_or(plot.right, |next| next - 4.0);
                canvas.text_until(
                    text,
                    (xs[at] + 4.0, top + 6.0),
                    right,
                    SMALL,
                    canvas.palette.text,
                );
            }
        }
    }
}

/// Joins gaps that lie too close together to be drawn apart.
fn merged<'a>(gaps: impl Iterator<Item = &'a Range<u64>>, closest_ns: u64) -> Vec<Range<u64>> {
    let mut joined: Vec<Range<u64>> = Vec::new();
    for gap in gaps {
        match joined.last_mut() {
            Some(last) if gap.start <= last.end + closest_ns => last.end = gap.end,
            _ => joined.push(gap.clone()),
        }
    }
    joined
}

impl Drawing for Timeline {
    fn key(&self) -> String {
        let bucket = format_duration((self.range.end - self.range.start) / self.buckets as u64);
        let mut curves = self.tracks.iter().flat_map(|track| &track.curves);
        let banded = curves
            .any(|Curve { series, .. }| series.min.iter().zip(&series.max).any(|(a, b)| a < b));
        let parts = [
            (self.by_row, "Row of the table, which has no times".to_owned()),
            (
                self.untimed && !self.by_row,
                "Rows laid end to end: the table has no times".to_owned(),
            ),
            (!self.untimed, "Time since the start".to_owned()),
            (banded && !self.by_row, format!("Line: mean over {bucket}")),
            (banded, "Band: extremes of single intervals".to_owned()),
            (true, "Ring: peak".to_owned()),
            (!self.gaps.is_empty(), "Grey: data lost".to_owned()),
            (self.rotated, "Sets were sampled in turns".to_owned()),
        ];
        parts
            .into_iter()
            .filter_map(|(holds, part)| holds.then_some(part))
            .collect::<Vec<_>>()
            .join(" · ")
    }

    fn draw(&self, canvas: &Canvas, mut area: Area) {
        area.top += if self.markers.is_empty() { 0.0 } else { 14.0 };
        let pitch = (area.height() - TIME_AXIS_HEIGHT + TRACK_SPACING) / self.tracks.len() as f64;
        let plot_height = pitch - LEGEND_HEIGHT - TRACK_SPACING;
        let scales: Vec<_> = self.tracks.iter().map(|track| track.scale(plot_height)).collect();
        let left = area.left + scales.iter().map(Axis::gutter).fold(0.0, f64::max);
        let (from, to) = (self.range.start as f64, self.range.end as f64);
        let steps = (area.right - left) / 85.0;
        let time = match self.by_row {
            true => Axis::rows(from, to, steps),
            false => Axis::exact(from, to, steps, &Measure::plain("ns")),
        };

        for (at, (track, scale)) in self.tracks.iter().zip(&scales).enumerate() {
            let top = area.top + at as f64 * pitch + LEGEND_HEIGHT;
            let plot = Area { left, top, right: area.right, bottom: top + plot_height };
            time.draw_upright_grid(canvas, plot);
            scale.draw_left(canvas, plot);
            if at + 1 == self.tracks.len() {
                time.draw_below(canvas, plot);
            }
            if at == 0 {
                self.draw_markers(canvas, &time, plot, true);
            }
            self.draw_gaps(canvas, &time, plot);
            self.draw_markers(canvas, &time, plot, false);
            track.draw(canvas, scale, plot);
            track.draw_legend(canvas, (left, top - 14.0), area.right);
        }
    }
}

impl Track {
    fn scale(&self, plot_height: f64) -> Axis {
        let plotted =
            self.curves.iter().flat_map(|curve| curve.series.min.iter().chain(&curve.series.max));
        let plotted = plotted.filter(|value| value.is_finite()).map(|value| f64::from(*value));
        let full = if self.measure.unit.is_percent() { 100.0 } else { 0.0 };
        let (low, high) = plotted.fold((0.0, full), |(low, high), v| (v.min(low), v.max(high)));
        Axis::rounded(low, high, (plot_height / 20.0).clamp(1.0, 6.0).floor(), &self.measure)
    }

    fn draw(&self, canvas: &Canvas, scale: &Axis, plot: Area) {
        let place = |bucket: f64, buckets: usize, value: f32| {
            (plot.left + bucket / buckets as f64 * plot.width(), scale.y(value.into(), plot))
        };
        for Curve { series, color, .. } in &self.curves {
            let steps = |values: &[f32], run: Range<usize>| -> Vec<Point> {
                let edges = |at: usize| {
                    [at, at + 1].map(|edge| place(edge as f64, values.len(), values[at]))
                };
                run.flat_map(edges).collect()
            };
            // One shape for all stretches: between them it has no height.
            let (mut upper, mut lower) = (Vec::new(), Vec::new());
            for run in known_runs(&series.value) {
                let (start, end) = (upper.len(), steps(&series.min, run.clone()));
                upper.extend(steps(&series.max, run));
                upper.insert(start, end[0]);
                upper.extend(end.last());
                lower.extend(end);
            }
            let band =
                canvas.palette.series(*color).mix(if self.curves.len() > 1 { 0.2 } else { 0.26 });
            canvas.polygon(upper.into_iter().chain(lower.into_iter().rev()), band);
        }
        for curve in &self.curves {
            let (values, color) = (&curve.series.value, canvas.palette.series(curve.color));
            for run in known_runs(values) {
                let corners = corners(&values[run.clone()]).into_iter();
                canvas.line(
                    corners.map(|(x, y)| place(run.start as f64 + x, values.len(), y)),
                    color,
                    1.3,
                );
            }
            if let Some((at, peak)) = curve.peak().filter(|(_, peak)| curve.reaches_once(*peak)) {
                canvas.ring(place(at as f64 + 0.5, values.len(), peak), 3.2, color);
            }
        }
    }

    fn draw_legend(&self, canvas: &Canvas, (mut x, y): Point, right: f64) {
        const SWATCH: f64 = 18.0;
        const SPACE: f64 = 10.0;
        let figures = |curve: &Curve| {
            let peak =
                curve.peak().map(|(_, peak)| format!("peak {}", self.measure.format(peak.into())));
            let mean = curve.overall.map(|level| format!("mean {}", self.measure.format(level)));
            let known: Vec<_> = [mean, peak].into_iter().flatten().collect();
            if known.is_empty() { "unknown".to_owned() } else { known.join(", ") }
        };
        let named = |curve: &Curve| SWATCH + LABEL.width(&curve.name) + SPACE;
        let in_full = |curve: &Curve| named(curve) + SMALL.width(&figures(curve)) + 2.0 * SPACE;
        let crowded = self.curves.iter().map(in_full).sum::<f64>() > right - x;
        let cramped = self.curves.iter().map(named).sum::<f64>() > right - x;
        let share = (right - x) / self.curves.len() as f64;
        for curve in &self.curves {
            canvas.line([(x, y), (x + SWATCH - 6.0, y)], canvas.palette.series(curve.color), 3.0);
            let until = if cramped { x + share - SPACE } else { right };
            x = canvas.text_until(&curve.name, (x + SWATCH, y), until, LABEL, canvas.palette.text)
                + SPACE;
            if !crowded {
                canvas.text(&figures(curve), (x, y + 0.4), HPos::Left, SMALL, canvas.palette.muted);
                x += SMALL.width(&figures(curve)) + 2.0 * SPACE;
            }
        }
    }
}

impl Curve {
    /// A ceiling that is met again and again, or all the time, has no one place to mark.
    fn reaches_once(&self, peak: f32) -> bool {
        let runs = self.series.max.chunk_by(|a, b| a == b);
        runs.clone().count() > 1 && runs.filter(|run| run[0] == peak).count() == 1
    }

    /// The first bucket that holds the highest single interval.
    fn peak(&self) -> Option<(usize, f32)> {
        let known =
            self.series.max.iter().copied().enumerate().filter(|(_, value)| !value.is_nan());
        known.rev().max_by(|a, b| a.1.total_cmp(&b.1))
    }
}

fn known_runs(values: &[f32]) -> impl Iterator<Item = Range<usize>> {
    let runs = values.chunk_by(|a, b| a.is_nan() == b.is_nan()).scan(0, |start, run| {
        *start += run.len();
        Some(*start - run.len()..*start)
    });
    runs.filter(|run| !values[run.start].is_nan())
}

/// A line through buckets, as (position in buckets, value). An interval that fills several is drawn as a step.
fn corners(values: &[f32]) -> Vec<(f64, f32)> {
    let mut corners = vec![(0.0, values[0])];
    let mut start = 0.0;
    for run in values.chunk_by(|a, b| a == b) {
        let end = start + run.len() as f64;
        match run {
            [single] => corners.push((start + 0.5, *single)),
            _ => corners.extend([(start, run[0]), (end, run[0])]),
        }
        start = end;
    }
    corners.push((start, values[values.len() - 1]));
    corners
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_stops_where_data_is_lost() {
        let values = [f32::NAN, 1.0, 2.0, f32::NAN, f32::NAN, 3.0];
        assert_eq!(known_runs(&values).collect::<Vec<_>>(), [1..3, 5..6]);
    }
}
