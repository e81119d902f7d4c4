//! What all charts share: their size, their heading, and the way into SVG and PNG.

use std::io::Write;

use oascope_capture::{Capture, Window};
use oascope_metrics::format_duration;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::canvas::{Area, Canvas, LABEL, SMALL, STEPS_PER_POINT, TITLE};
use super::font::Face;
use super::raster::write_png;
use super::{ChartStyle, Theme};
use crate::error::{ExportError, Result};
use crate::progress::covered;
use crate::text::markup_text;

/// Charts are laid out between these widths in points, and magnified or shrunk to their size in pixels.
const USUAL_WIDTH: f64 = 1200.0;
const MIN_WIDTH: f64 = 640.0;
/// Text that is shrunk further cannot be read.
const MIN_ZOOM: f64 = 0.5;
const MAX_PIXELS_A_SIDE: u32 = 16_384;
const MAX_PIXELS: u64 = 80_000_000;
const MARGIN: f64 = 24.0;
const HEADING_HEIGHT: f64 = 58.0;
const KEY_HEIGHT: f64 = 20.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Image {
    Svg,
    Png,
}

pub(super) struct Heading {
    pub title: String,
    /// The device, the set and the range.
    pub caption: String,
    pub simulated: bool,
}

impl Heading {
    pub fn of(capture: &Capture, window: &Window, title: String) -> Self {
        Self { title, caption: caption(capture, window), simulated: capture.info().simulated }
    }
}

pub(crate) fn caption(capture: &Capture, window: &Window) -> String {
    let (info, range) = (capture.info(), covered(capture, window));
    let length = format_duration(range.end.saturating_sub(range.start));
    let time = match range == (0..info.duration_ns) {
        _ if !capture.info().has_durations() => String::new(),
        true => length,
        false => format!("{length} from {}", format_duration(range.start)),
    };
    let context = window.context.and_then(|context| capture.context_title(context));
    let within = window.within.as_ref().map(|within| format!("within {}", within.text()));
    let parts =
        [info.device_name.clone(), info.set_name(), time].into_iter().chain(context).chain(within);
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
}

pub(super) trait Drawing {
    /// How to read the chart, in one line at its foot.
    fn key(&self) -> String;
    fn draw(&self, canvas: &Canvas, area: Area);
}

/// The heights in points that a drawing needs, and that suit it.
pub(super) struct Heights {
    pub least: f64,
    pub usual: f64,
}

pub(super) struct Frame {
    image: Image,
    theme: Theme,
    title: Option<String>,
    pixels: (u32, u32),
    points: (f64, f64),
}

impl Frame {
    pub fn new(style: &ChartStyle, image: Image, heights: Heights) -> Result<Self> {
        let around = 2.0 * MARGIN + HEADING_HEIGHT + KEY_HEIGHT;
        let usual_zoom = if image == Image::Png { 2.0 } else { 1.0 };
        let width = style.width.map_or(USUAL_WIDTH * usual_zoom, f64::from);
        let zoom = width / width.clamp(MIN_WIDTH, USUAL_WIDTH);
        let height = style.height.map_or(((heights.usual + around) * zoom).round(), f64::from);
        let zoom = zoom.min(height / (heights.least + around));
        let pixels = (width as u32, height as u32);
        if zoom < MIN_ZOOM || width == 0.0 {
            return Err(ExportError::unsuitable(
                format!(
                    "{width}x{height} is too small for this chart, which needs {}x{}",
                    MIN_WIDTH * MIN_ZOOM,
                    ((heights.least + around) * MIN_ZOOM).ceil(),
                ),
                "Make it larger, or choose fewer counters.",
            ));
        }
        if pixels.0.max(pixels.1) > MAX_PIXELS_A_SIDE || (width * height) as u64 > MAX_PIXELS {
            return Err(ExportError::unsuitable(
                format!(
                    "{width}x{height} is past the limit of {MAX_PIXELS_A_SIDE} pixels a side \
                 and {} million in all",
                    MAX_PIXELS / 1_000_000
                ),
                "Make it smaller.",
            ));
        }
        let points = (width / zoom, height / zoom);
        Ok(Self { image, theme: style.theme, title: style.title.clone(), pixels, points })
    }

    /// The room for the drawing.
    pub fn body(&self) -> Area {
        Area {
            left: MARGIN,
            top: MARGIN + HEADING_HEIGHT,
            right: self.points.0 - MARGIN,
            bottom: self.points.1 - MARGIN - KEY_HEIGHT,
        }
    }

    pub fn write(
        &self,
        mut heading: Heading,
        drawing: &impl Drawing,
        mut out: impl Write,
    ) -> Result<()> {
        heading.title = self.title.clone().unwrap_or(heading.title);
        let label = if heading.simulated { " (simulated data)" } else { "" };
        let description = format!("{}: {}{label}", heading.title, heading.caption);
        let steps = |points: f64| (points * STEPS_PER_POINT).round() as u32;
        let (size, (width, height)) = ((steps(self.points.0), steps(self.points.1)), self.pixels);
        let mut drawn = String::new();
        self.draw(SVGBackend::with_string(&mut drawn, size), &heading, drawing);
        // The backend's own opening tag would make each step a pixel.
        let (_, content) = drawn.split_once('\n').unwrap_or_default();
        let svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {} {}\" role=\"img\" stroke-linejoin=\"round\">\n\
             <title>{}</title>\n{content}",
            size.0,
            size.1,
            markup_text(&description),
        );
        let RGBColor(red, green, blue) = self.theme.palette().surface;
        match self.image {
            Image::Svg => out.write_all(svg.as_bytes())?,
            Image::Png => write_png(&svg, [red, green, blue], &description, out)?,
        }
        Ok(())
    }

    fn draw(&self, backend: SVGBackend, heading: &Heading, drawing: &impl Drawing) {
        let (palette, body) = (self.theme.palette(), self.body());
        let canvas = Canvas::new(backend, palette);
        let whole = Area { left: 0.0, top: 0.0, right: self.points.0, bottom: self.points.1 };
        canvas.fill(whole, palette.surface);

        let (title_y, mut title_right) = (MARGIN + 10.0, body.right);
        if heading.simulated {
            let (text, face) = ("SIMULATED", Face { bold: true, ..SMALL });
            let left = body.right - face.width(text) - 20.0;
            canvas.fill(
                Area { left, top: title_y - 11.0, bottom: title_y + 11.0, ..body },
                palette.warning_soft,
            );
            let centre = ((left + body.right) / 2.0, title_y - 1.0);
            canvas.text(text, centre, HPos::Center, face, palette.warning);
            title_right = left - 12.0;
        }
        canvas.text_until(&heading.title, (body.left, title_y), title_right, TITLE, palette.text);
        canvas.text_until(
            &heading.caption,
            (body.left, title_y + 25.0),
            body.right,
            LABEL,
            palette.muted,
        );
        drawing.draw(&canvas, body);
        let key_at = (body.left, body.bottom + KEY_HEIGHT - 2.0);
        canvas.text_until(&drawing.key(), key_at, body.right, SMALL, palette.muted);
    }
}
