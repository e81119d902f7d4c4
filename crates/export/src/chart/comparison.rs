//! Each counter's change, with its 95 % interval.

use std::io::Write;

use oascope_compare::{Comparison, CounterChange, SideSummary, Verdict};
use plotters::style::Color;
use plotters::style::text_anchor::HPos;

use super::ChartStyle;
use super::axis::{Axis, Measure};
use super::canvas::{Area, Canvas, LABEL, SMALL, STRONG};
use super::frame::{Drawing, Frame, Heading, Heights, Image};
use crate::error::Result;

const MAX_ROWS: usize = 24;
const MIN_ROW_HEIGHT: f64 = 18.0;
/// The column titles above the rows, and the axis below them.
const ABOVE: f64 = 22.0;
const BELOW: f64 = 26.0;
/// A larger change is cut off with an arrow, or it would flatten all others.
const MAX_PERCENT: f64 = 200.0;

pub(crate) fn write(
    comparison: &Comparison,
    style: &ChartStyle,
    image: Image,
    out: impl Write,
) -> Result<()> {
    let figures = figures(comparison);
    let wanted = figures.len().min(MAX_ROWS);
    let heights = Heights {
        least: ABOVE + BELOW + wanted.min(12) as f64 * MIN_ROW_HEIGHT,
        usual: ABOVE + BELOW + wanted as f64 * 27.0,
    };
    let frame = Frame::new(style, image, heights)?;
    let fitting = ((frame.body().height() - ABOVE - BELOW) / MIN_ROW_HEIGHT + 1e-6) as usize;
    let Comparison { baseline, candidate, .. } = comparison;
    let recorded = |side: &SideSummary| format!("{} · {}", side.device, side.set);
    let caption = match recorded(baseline) == recorded(candidate) {
        true => recorded(baseline),
        false => format!("{} against {}", recorded(candidate), recorded(baseline)),
    };
    let extent = match (baseline.extent(), candidate.extent()) {
        (before, after) if before == after => format!("{before} a side"),
        (before, after) => format!("{after} against {before}"),
    };
    let heading = Heading {
        title: comparison.title(),
        caption: format!("{} · {extent} · {caption}", comparison.headline.sentence),
        simulated: baseline.simulated || candidate.simulated,
    };
    frame.write(
        heading,
        &Changes { comparison, shown: leading(&figures, wanted.min(fitting)), all: figures.len() },
        out,
    )
}

/// The counters, or where there are none, as in traces, the times.
fn figures(comparison: &Comparison) -> Vec<CounterChange> {
    if !comparison.counters.is_empty() {
        return comparison.counters.clone();
    }
    let zones = comparison.zones.iter();
    let zones =
        zones.map(|zone| CounterChange { name: zone.short_name.clone(), ..zone.change.clone() });
    comparison.times.iter().cloned().chain(zones).collect()
}

/// In the comparison's order, but taking rises and falls in turn, so that one kind cannot crowd out the other.
fn leading(figures: &[CounterChange], count: usize) -> Vec<&CounterChange> {
    let mut taken = [0; 2];
    let mut ranked = Vec::new();
    for (at, change) in figures.iter().enumerate() {
        let turn = &mut taken[usize::from(change.verdict == Verdict::Higher)];
        *turn += usize::from(change.stands_out);
        ranked.push((if change.stands_out { *turn } else { usize::MAX }, at));
    }
    ranked.sort_unstable();
    ranked.truncate(count);
    ranked.sort_unstable_by_key(|(_, at)| *at);
    ranked.into_iter().map(|(_, at)| &figures[at]).collect()
}

struct Changes<'a> {
    comparison: &'a Comparison,
    shown: Vec<&'a CounterChange>,
    all: usize,
}

impl Drawing for Changes<'_> {
    fn key(&self) -> String {
        let (shown, all) = (self.shown.len(), self.all);
        let what = if self.comparison.counters.is_empty() { "times" } else { "counters" };
        let part = if shown < all { format!("{shown} of {all} {what} · ") } else { String::new() };
        format!(
            "{part}Bar: 95 % interval · Hollow: may be chance · {}",
            self.comparison.method_note()
        )
    }

    fn draw(&self, canvas: &Canvas, area: Area) {
        let palette = canvas.palette;
        let widest = |title: &str, text: &dyn Fn(&CounterChange) -> f64| {
            self.shown.iter().copied().map(text).fold(SMALL.width(title), f64::max) + 20.0
        };
        let names_end = area.left + widest("", &|c| LABEL.width(&c.name)).min(0.28 * area.width());
        let before_end =
            names_end + widest("Baseline", &|c| SMALL.width(&c.format(c.baseline))) - 20.0;
        let after_end = before_end + widest("Candidate", &|c| SMALL.width(&c.format(c.candidate)));
        let change_end = after_end + widest("Change", &|c| STRONG.width(&change_text(c)));
        let plot = Area {
            left: (change_end + 28.0).min(area.right - 60.0),
            top: area.top + ABOVE,
            right: area.right - 8.0,
            bottom: area.bottom - BELOW,
        };
        let ends = self
            .shown
            .iter()
            .flat_map(|c| c.interval_percent.into_iter().flatten().chain(c.change_percent));
        let ends = ends.map(|percent| percent.clamp(-MAX_PERCENT, MAX_PERCENT));
        let (low, high) = ends.fold((-1.0, 1.0), |(low, high), end| (end.min(low), end.max(high)));
        let axis =
            Axis::rounded(low, high, (plot.width() / 70.0).max(2.0), &Measure::plain("percent"));
        axis.draw_upright_grid(canvas, plot);
        axis.draw_below(canvas, plot);
        let zero = axis.x(0.0, plot);
        canvas.line([(zero, plot.top), (zero, plot.bottom)], palette.muted, 1.0);
        for (title, right) in
            [("Baseline", before_end), ("Candidate", after_end), ("Change", change_end)]
        {
            canvas.text(title, (right, area.top + 8.0), HPos::Right, SMALL, palette.muted);
        }

        let pitch = plot.height() / self.shown.len() as f64;
        for (row, change) in self.shown.iter().enumerate() {
            let (top, y) = (plot.top + row as f64 * pitch, plot.top + (row as f64 + 0.5) * pitch);
            let color = match change.verdict {
                Verdict::Higher => palette.higher,
                Verdict::Lower => palette.lower,
                Verdict::Unclear => palette.muted,
            };
            canvas.line([(area.left, top), (plot.right, top)], palette.grid, 1.0);
            canvas.text_until(&change.name, (area.left, y), names_end - 12.0, LABEL, palette.text);
            for (value, right) in [(change.baseline, before_end), (change.candidate, after_end)] {
                let text = SMALL.fit(&change.format(value), area.width());
                canvas.text(&text, (right, y), HPos::Right, SMALL, palette.text);
            }
            let face = if change.stands_out { STRONG } else { LABEL };
            canvas.text(&change_text(change), (change_end, y), HPos::Right, face, color);

            if let Some(interval) = change.interval_percent {
                canvas.line(interval.map(|end| (axis.x(end, plot), y)), color.mix(0.45), 5.0);
            }
            let Some(percent) = change.change_percent else { continue };
            let x = axis.x(percent, plot);
            if percent.abs() > MAX_PERCENT {
                let tip = 8.0 * percent.signum();
                canvas.polygon([(x, y - 5.0), (x + tip, y), (x, y + 5.0)], color);
            } else {
                canvas.dot((x, y), 4.0, if change.stands_out { color } else { palette.surface });
                canvas.ring((x, y), 4.0, color);
            }
        }
    }
}

fn change_text(change: &CounterChange) -> String {
    change.change_text().replace('-', "−")
}
