//! How the values of single intervals are spread.

use std::io::Write;

use oascope_capture::{Capture, CounterInfo, Histogram, Window};
use oascope_metrics::ROLES;

use super::axis::{Axis, Measure};
use super::canvas::{Area, Canvas, LABEL, SMALL};
use super::frame::{Drawing, Frame, Heading, Heights, Image};
use super::{ChartStyle, tracks};
use crate::error::Result;
use crate::text::file_name;

const BINS: usize = 40;
const COLUMN_SPACING: f64 = 40.0;

pub(crate) fn write(
    capture: &Capture,
    asked: &[Vec<String>],
    window: &Window,
    style: &ChartStyle,
    image: Image,
    out: impl Write,
) -> Result<()> {
    let tracks = tracks::resolve(capture, asked)?;
    let count = tracks.iter().map(Vec::len).sum::<usize>();
    let columns = count.clamp(1, 2);
    let rows = count.div_ceil(columns) as f64;
    let frame = Frame::new(
        style,
        image,
        Heights { least: rows * 110.0, usual: (rows * 200.0).max(400.0) },
    )?;
    let mut panels = Vec::new();
    for track in &tracks {
        for (place, counter) in track.iter().enumerate() {
            panels.push(Panel::load(
                capture,
                counter,
                ROLES.color_of_group(&track[0].group) + place,
                window,
            )?);
        }
    }
    let heading =
        Heading::of(capture, window, format!("Spread of values in {}", file_name(capture)));
    frame.write(heading, &Panels { columns, panels }, out)
}

struct Panel {
    name: String,
    color: usize,
    measure: Measure,
    histogram: Histogram,
    /// Weighted by time, or NaN.
    mean: f64,
}

struct Panels {
    columns: usize,
    panels: Vec<Panel>,
}

impl Drawing for Panels {
    fn key(&self) -> String {
        "Bars: share of intervals with each value · Upright line: mean, weighted by time".into()
    }

    fn draw(&self, canvas: &Canvas, area: Area) {
        let across = (area.width() + COLUMN_SPACING) / self.columns as f64;
        let down = area.height() / self.panels.len().div_ceil(self.columns) as f64;
        for (at, panel) in self.panels.iter().enumerate() {
            let left = area.left + (at % self.columns) as f64 * across;
            let top = area.top + (at / self.columns) as f64 * down;
            panel.draw(
                canvas,
                Area { left, top, right: left + across - COLUMN_SPACING, bottom: top + down },
            );
        }
    }
}

impl Panel {
    fn load(
        capture: &Capture,
        counter: &CounterInfo,
        color: usize,
        window: &Window,
    ) -> Result<Self> {
        let total = capture.total(&capture.select(&[&counter.symbol])?, window, false)?;
        let total =
            total.ok_or_else(|| capture.lack_of_rows(window, oascope_capture::Grouping::Total))?;
        Ok(Self {
            name: counter.name.clone(),
            color,
            measure: Measure::of(counter),
            histogram: capture.histogram(&counter.symbol, window, BINS)?,
            mean: total.drawn(0),
        })
    }

    fn draw(&self, canvas: &Canvas, area: Area) {
        let (palette, Histogram { min, max, counts, .. }) = (canvas.palette, &self.histogram);
        let plot = Area {
            left: area.left + 46.0,
            top: area.top + 26.0,
            bottom: area.bottom - 34.0,
            ..area
        };
        let intervals = counts.iter().sum::<u64>();
        let figures = match intervals {
            0 => "unknown".to_owned(),
            _ => format!("mean {}", self.measure.format(self.mean)),
        };
        let (y, name_until) = (plot.top - 14.0, plot.right - SMALL.width(&figures) - 10.0);
        let x = canvas.text_until(&self.name, (plot.left, y), name_until, LABEL, palette.text);
        canvas.text_until(&figures, (x + 10.0, y + 0.4), plot.right, SMALL, palette.muted);
        if intervals == 0 {
            return;
        }

        // Values that are all alike still get a bar of some width.
        let reach = if max - min > 1e-9 * max.abs() { 0.0 } else { (max.abs() * 0.1).max(1.0) };
        let low = if *min >= 0.0 { (min - reach).max(0.0) } else { min - reach };
        let values = Axis::rounded(low, max + reach, plot.width() / 80.0, &self.measure);
        let share = |count: &u64| 100.0 * *count as f64 / intervals as f64;
        let tallest = counts.iter().map(share).fold(0.0, f64::max);
        let steps = (plot.height() / 26.0).clamp(1.0, 6.0).floor();
        let shares = Axis::rounded(0.0, tallest, steps, &Measure::plain("percent"));
        shares.draw_left(canvas, plot);
        let edge =
            |bin: usize| values.x(min + (max - min) * bin as f64 / counts.len() as f64, plot);
        for (bin, count) in counts.iter().enumerate().filter(|(_, count)| **count > 0) {
            let centre = (edge(bin) + edge(bin + 1)) / 2.0;
            let half = if reach > 0.0 { 5.0 } else { (edge(bin + 1) - edge(bin)) * 0.45 };
            // One interval among millions still shows.
            let top = shares.y(share(count), plot).min(plot.bottom - 2.0);
            canvas.fill(
                Area { left: centre - half, right: centre + half, top, ..plot },
                palette.series(self.color),
            );
        }
        values.draw_below(canvas, plot);
        if !self.mean.is_nan() {
            let x = values.x(self.mean, plot);
            canvas.line([(x, plot.top), (x, plot.bottom)], palette.text, 1.2);
        }
    }
}
