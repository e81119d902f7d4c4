//! A plotters backend for PNG. The one that comes with plotters smooths neither thick lines nor the spacing of letters.

use std::io::{self, Write};

use ab_glyph::{Font, OutlineCurve};
use plotters_backend::text_anchor::HPos;
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
    FontStyle,
};
use tiny_skia::{FillRule, LineJoin, Paint, PathBuilder, Pixmap, Stroke, Transform};

use super::canvas::PLOTTERS_SIZE_PER_EM;
use super::font::Face;

type Drawn = Result<(), DrawingErrorKind<io::Error>>;

/// Half the font's x-height, by which SVG too lowers the baseline of centred text.
const BASELINE_DROP_EM: f64 = 0.273;

pub(super) struct Raster<'a> {
    pixmap: &'a mut Pixmap,
    size: (u32, u32),
    to_pixels: Transform,
}

impl<'a> Raster<'a> {
    /// Coordinates up to `size` span the whole of `pixmap`.
    pub fn new(pixmap: &'a mut Pixmap, size: (u32, u32)) -> Self {
        let scale = pixmap.width() as f32 / size.0 as f32;
        Self { pixmap, size, to_pixels: Transform::from_scale(scale, scale) }
    }

    fn paint(
        &mut self,
        path: PathBuilder,
        color: BackendColor,
        stroke_width: Option<u32>,
    ) -> Drawn {
        let Some(path) = path.finish() else { return Ok(()) };
        let mut paint = Paint::default();
        paint.set_color_rgba8(color.rgb.0, color.rgb.1, color.rgb.2, (color.alpha * 255.0) as u8);
        match stroke_width {
            Some(width) => {
                let stroke =
                    Stroke { width: width as f32, line_join: LineJoin::Round, ..Stroke::default() };
                self.pixmap.stroke_path(&path, &paint, &stroke, self.to_pixels, None);
            }
            None => self.pixmap.fill_path(&path, &paint, FillRule::Winding, self.to_pixels, None),
        }
        Ok(())
    }
}

fn polyline(points: impl IntoIterator<Item = BackendCoord>) -> PathBuilder {
    let mut path = PathBuilder::new();
    for (x, y) in points {
        let add = if path.is_empty() { PathBuilder::move_to } else { PathBuilder::line_to };
        add(&mut path, x as f32, y as f32);
    }
    path
}

impl DrawingBackend for Raster<'_> {
    type ErrorType = io::Error;

    fn get_size(&self) -> (u32, u32) {
        self.size
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, color: BackendColor) -> Drawn {
        self.draw_rect((x, y), (x + 1, y + 1), &color, true)
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        (left, top): BackendCoord,
        (right, bottom): BackendCoord,
        style: &S,
        fill: bool,
    ) -> Drawn {
        let mut path = polyline([(left, top), (right, top), (right, bottom), (left, bottom)]);
        path.close();
        self.paint(path, style.color(), (!fill).then(|| style.stroke_width()))
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        points: I,
        style: &S,
    ) -> Drawn {
        self.paint(polyline(points), style.color(), Some(style.stroke_width()))
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        points: I,
        style: &S,
    ) -> Drawn {
        self.paint(polyline(points), style.color(), None)
    }

    fn draw_circle<S: BackendStyle>(
        &mut self,
        (x, y): BackendCoord,
        radius: u32,
        style: &S,
        fill: bool,
    ) -> Drawn {
        let mut path = PathBuilder::new();
        path.push_circle(x as f32, y as f32, radius as f32);
        self.paint(path, style.color(), (!fill).then(|| style.stroke_width()))
    }

    /// Text is always level, and centred on its `y`.
    fn draw_text<S: BackendTextStyle>(
        &mut self,
        text: &str,
        style: &S,
        (x, y): BackendCoord,
    ) -> Drawn {
        let bold = matches!(style.style(), FontStyle::Bold);
        let face = Face { size: style.size() / PLOTTERS_SIZE_PER_EM, bold };
        let left = f64::from(x)
            - match style.anchor().h_pos {
                HPos::Left => 0.0,
                HPos::Center => face.width(text) / 2.0,
                HPos::Right => face.width(text),
            };
        let baseline = (f64::from(y) + BASELINE_DROP_EM * face.size) as f32;
        let unit = face.unit() as f32;
        let mut path = PathBuilder::new();
        for (glyph, start, _) in face.glyphs(text) {
            let curves =
                face.font().outline(glyph).map(|outline| outline.curves).unwrap_or_default();
            let place = |point: ab_glyph::Point| {
                tiny_skia::Point::from_xy(
                    (left + start) as f32 + point.x * unit,
                    baseline - point.y * unit,
                )
            };
            for curve in curves {
                let [from, first, second, to] = as_cubic(curve).map(place);
                if path.last_point() != Some(from) {
                    path.move_to(from.x, from.y);
                }
                path.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y);
            }
        }
        self.paint(path, style.color(), None)
    }
}

fn as_cubic(curve: OutlineCurve) -> [ab_glyph::Point; 4] {
    match curve {
        OutlineCurve::Line(from, to) => [from, from, to, to],
        OutlineCurve::Quad(from, control, to) => {
            let pulled = |end: ab_glyph::Point| {
                ab_glyph::point((end.x + 2.0 * control.x) / 3.0, (end.y + 2.0 * control.y) / 3.0)
            };
            [from, pulled(from), pulled(to), to]
        }
        OutlineCurve::Cubic(from, first, second, to) => [from, first, second, to],
    }
}

/// `pixmap` must be opaque, since its colours are stored multiplied by their alpha.
pub(super) fn write_png(pixmap: &Pixmap, description: &str, out: impl Write) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, pixmap.width(), pixmap.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_filter(png::Filter::Up);
    encoder.add_itxt_chunk("Description".into(), description.into())?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixmap.data())?;
    Ok(writer.finish()?)
}
