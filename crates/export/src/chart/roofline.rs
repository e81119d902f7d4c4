//! Operations a second against operations a byte, under the ceilings of memory and arithmetic.

use std::io::Write;

use oascope_analysis::{Roofline, RooflinePoint};
use oascope_capture::{Capture, Window};
use plotters::style::Color;
use plotters::style::text_anchor::HPos;

use super::ChartStyle;
use super::axis::{Axis, Measure};
use super::canvas::{Area, Canvas, LABEL, Point, SMALL};
use super::frame::{Drawing, Frame, Heading, Heights, Image};
use crate::error::{ExportError, Result};
use crate::text::file_name;

const MAX_LABELS: usize = 16;

pub(crate) fn write(
    capture: &Capture,
    roofline: &Roofline,
    window: &Window,
    style: &ChartStyle,
    image: Image,
    out: impl Write,
) -> Result<()> {
    if roofline.total.is_none() && roofline.points.is_empty() {
        let reason = roofline.not_measured.as_deref();
        let reason = reason.unwrap_or("the range has no floating-point work, or no memory traffic");
        return Err(ExportError::unsuitable(format!("there is no roofline to draw: {reason}"), ""));
    }
    let frame = Frame::new(style, image, Heights { least: 220.0, usual: 550.0 })?;
    frame.write(
        Heading::of(capture, window, format!("Roofline of {}", file_name(capture))),
        roofline,
        out,
    )
}

fn peaks(roofline: &Roofline) -> [Option<f64>; 2] {
    [&roofline.peak_gflops, &roofline.peak_memory_gbps]
        .map(|peak| peak.value.filter(|value| *value > 0.0))
}

fn flops_text(gflops: f64) -> String {
    let (factor, prefix) = Measure::plain("number").scaled_for(gflops * 1e9);
    let figure = gflops * 1e9 * factor;
    format!("{} {prefix}FLOP/s", (figure * 100.0).round() / 100.0)
}

impl Drawing for Roofline {
    fn key(&self) -> String {
        let unknown = match peaks(self) {
            [Some(_), Some(_)] => "",
            [Some(_), None] => " · The memory ceiling is unknown: set peak_memory_gbps",
            [None, Some(_)] => " · The arithmetic ceiling is unknown: set peak_gflops",
            [None, None] => " · The ceilings are unknown: set peak_gflops and peak_memory_gbps",
        };
        format!("{} · Size: share of the time{unknown}", self.method)
    }

    fn draw(&self, canvas: &Canvas, area: Area) {
        let palette = canvas.palette;
        let [peak_gflops, peak_gbps] = peaks(self);
        let matrix = self.matrix_roofs.iter().filter_map(|it| Some((&*it.name, it.peak.value?)));
        let roofs: Vec<_> =
            peak_gflops.map(|gflops| ("Peak", gflops)).into_iter().chain(matrix).collect();
        let ridge_of = |gflops: f64| peak_gbps.map(|gbps| gflops / gbps);
        let ridges: Vec<_> = roofs.iter().filter_map(|roof| ridge_of(roof.1)).collect();
        let ridge = ridges.iter().copied().reduce(f64::max);
        let around = |value: fn(&RooflinePoint) -> f64, landmarks: Vec<f64>| {
            let values = self.total.iter().chain(&self.points).map(value).chain(landmarks);
            values
                .fold((f64::MAX, 0.0), |(low, high), v| ((v / 1.25).min(low), (v * 1.25).max(high)))
        };
        let (low, high) = around(|point| point.flops_per_byte, ridges);
        let plain = |value: f64| {
            if (1e-4..1e6).contains(&value) { format!("{value}") } else { format!("{value:e}") }
        };
        let across = Axis::logarithmic(low, high, plain);
        let (low, high) = around(|point| point.gflops, roofs.iter().map(|roof| roof.1).collect());
        let up = Axis::logarithmic(low, high, flops_text);
        let plot = Area {
            left: area.left + up.gutter(),
            top: area.top + 6.0,
            bottom: area.bottom - 46.0,
            ..area
        };
        across.draw_upright_grid(canvas, plot);
        up.draw_left(canvas, plot);
        across.draw_below(canvas, plot);
        let below = ((plot.left + plot.right) / 2.0, plot.bottom + 34.0);
        canvas.text("Arithmetic intensity (FLOP/byte)", below, HPos::Center, LABEL, palette.text);

        let place = |intensity: f64, gflops: f64| (across.x(intensity, plot), up.y(gflops, plot));
        let ((least, most), (floor, top)) = (across.ends(), up.ends());
        let mut labels = Labels { plot, taken: Vec::new() };
        for &(name, gflops) in &roofs {
            let end = place(most, gflops);
            canvas.line([place(ridge_of(gflops).unwrap_or(least), gflops), end], palette.text, 1.8);
            let text = format!("{name} {}", flops_text(gflops));
            labels.put(canvas, &text, (end.0, end.1 - 11.0), 6.0, &[HPos::Right]);
        }
        if let Some(gbps) = peak_gbps {
            let (from, to) = (least.max(floor / gbps), ridge.unwrap_or(top / gbps).min(most));
            if from < to {
                canvas.line([from, to].map(|x| place(x, x * gbps)), palette.text, 1.8);
                let middle = (from * to).sqrt();
                let (x, y) = place(middle, middle * gbps);
                let text = format!("Memory {}", Measure::plain("gbps").format(gbps));
                labels.put(canvas, &text, (x, y - 8.0), 8.0, &[HPos::Right, HPos::Left]);
            }
        }

        let all_ns: u64 = self.points.iter().map(|point| point.duration_ns).sum();
        let radius =
            |point: &RooflinePoint| 3.0 + 7.0 * (point.duration_ns as f64 / all_ns as f64).sqrt();
        let centre = |point: &RooflinePoint| place(point.flops_per_byte, point.gflops);
        for point in &self.points {
            canvas.dot(centre(point), radius(point), palette.series(0).mix(0.6));
            labels.taken.push(square(centre(point), radius(point)));
        }
        if let Some(total) = &self.total {
            let (x, y) = centre(total);
            canvas.polygon(
                [(x - 6.0, y), (x, y - 6.0), (x + 6.0, y), (x, y + 6.0)],
                palette.series(1),
            );
            let text = format!("Whole range: {}", flops_text(total.gflops));
            // It lies on the point of the longest context as a rule, whose label goes level with it.
            let sides = [HPos::Left, HPos::Right];
            for drop in [18.0, -18.0, 34.0] {
                if let Some(label) = labels.put(canvas, &text, (x, y + drop), 16.0, &sides) {
                    let reach = if label.left > x { 13.0 } else { -13.0 };
                    canvas.line([(x, y), (x + reach, y + drop * 0.8)], palette.series(1), 1.0);
                    break;
                }
            }
        }
        for point in self.points.iter().take(MAX_LABELS) {
            let name = point
                .context
                .as_str()
                .map_or_else(|| format!("Context {}", point.context), str::to_owned);
            labels.put(
                canvas,
                &name,
                centre(point),
                radius(point) + 5.0,
                &[HPos::Left, HPos::Right],
            );
        }
    }
}

fn square((x, y): Point, reach: f64) -> Area {
    Area { left: x - reach, top: y - reach, right: x + reach, bottom: y + reach }
}

struct Labels {
    plot: Area,
    taken: Vec<Area>,
}

impl Labels {
    /// Writes beside a point with the first alignment that covers nothing else, if there is one.
    fn put(
        &mut self,
        canvas: &Canvas,
        text: &str,
        (x, y): Point,
        distance: f64,
        alignments: &[HPos],
    ) -> Option<Area> {
        let text = SMALL.fit(text, 240.0);
        let width = SMALL.width(&text);
        let mut spots = alignments.iter().map(|alignment| {
            let left =
                if matches!(alignment, HPos::Left) { x + distance } else { x - distance - width };
            Area { left, top: y - 7.0, right: left + width, bottom: y + 7.0 }
        });
        let is_free = |spot: &Area| {
            let inside = spot.left >= self.plot.left && spot.right <= self.plot.right;
            inside
                && spot.bottom <= self.plot.bottom
                && !self.taken.iter().any(|taken| taken.overlaps(*spot))
        };
        let spot = spots.find(is_free)?;
        canvas.text(&text, (spot.left, y), HPos::Left, SMALL, canvas.palette.text);
        self.taken.push(spot);
        Some(spot)
    }
}
