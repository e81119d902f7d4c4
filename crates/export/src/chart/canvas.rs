//! Drawing in layout points, into SVG.

use plotters::coord::Shift;
use plotters::element::{Drawable, PointCollection};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::font::{FAMILY, Face};
use super::theme::Palette;

/// Plotters places things at whole coordinates, so a point is made of several.
pub(super) const STEPS_PER_POINT: f64 = 10.0;
const PLOTTERS_SIZE_PER_EM: f64 = 1.24;

pub(super) const TITLE: Face = Face { size: 19.0, bold: true };
pub(super) const LABEL: Face = Face { size: 12.5, bold: false };
pub(super) const STRONG: Face = Face { size: 12.5, bold: true };
pub(super) const SMALL: Face = Face { size: 11.0, bold: false };

pub(super) type Point = (f64, f64);

#[derive(Clone, Copy)]
pub(super) struct Area {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Area {
    pub fn width(self) -> f64 {
        self.right - self.left
    }

    pub fn height(self) -> f64 {
        self.bottom - self.top
    }

    pub fn overlaps(self, other: Area) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }
}

pub(super) struct Canvas<'a> {
    root: DrawingArea<SVGBackend<'a>, Shift>,
    pub palette: &'static Palette,
}

fn steps(length: f64) -> i32 {
    (length * STEPS_PER_POINT).round() as i32
}

fn place((x, y): Point) -> (i32, i32) {
    (steps(x), steps(y))
}

impl<'a> Canvas<'a> {
    pub fn new(backend: SVGBackend<'a>, palette: &'static Palette) -> Self {
        Self { root: backend.into_drawing_area(), palette }
    }

    fn draw<E: Drawable<SVGBackend<'a>>>(&self, element: E)
    where
        for<'e> &'e E: PointCollection<'e, (i32, i32)>,
    {
        self.root.draw(&element).expect("drawing into memory cannot fail");
    }

    pub fn fill(&self, area: Area, color: impl Color) {
        let corners = [(area.left, area.top), (area.right, area.bottom)];
        self.draw(Rectangle::new(corners.map(place), color.filled()));
    }

    pub fn line(&self, points: impl IntoIterator<Item = Point>, color: impl Color, width: f64) {
        let style = color.stroke_width(steps(width) as u32);
        self.draw(PathElement::new(without_needless(points), style));
    }

    pub fn polygon(&self, points: impl IntoIterator<Item = Point>, color: impl Color) {
        self.draw(Polygon::new(without_needless(points), color.filled()));
    }

    pub fn dot(&self, centre: Point, radius: f64, color: impl Color) {
        self.draw(Circle::new(place(centre), steps(radius), color.filled()));
    }

    pub fn ring(&self, centre: Point, radius: f64, color: impl Color) {
        self.draw(Circle::new(place(centre), steps(radius), color.stroke_width(steps(1.3) as u32)));
    }

    /// Text whose middle is at the height of `at`.
    pub fn text(&self, text: &str, at: Point, align: HPos, face: Face, color: RGBColor) {
        if text.is_empty() {
            return;
        }
        let weight = if face.bold { FontStyle::Bold } else { FontStyle::Normal };
        let size = face.size * STEPS_PER_POINT * PLOTTERS_SIZE_PER_EM;
        let font = FontDesc::new(FontFamily::Name(FAMILY), size, weight);
        let style = font.color(&color).pos(Pos::new(align, VPos::Center));
        self.draw(Text::new(text.to_owned(), place(at), style));
    }

    /// Text from `at` that stops short of `right`. Returns where it ends.
    pub fn text_until(
        &self,
        text: &str,
        at: Point,
        right: f64,
        face: Face,
        color: RGBColor,
    ) -> f64 {
        let text = face.fit(text, right - at.0);
        self.text(&text, at, HPos::Left, face, color);
        at.0 + face.width(&text)
    }
}

/// Leaves out the points in the middle of level stretches.
fn without_needless(points: impl IntoIterator<Item = Point>) -> Vec<(i32, i32)> {
    let mut kept: Vec<(i32, i32)> = Vec::new();
    for point in points.into_iter().map(place) {
        match kept[..] {
            [.., last] if last == point => continue,
            [.., before, last] if before.1 == last.1 && last.1 == point.1 => drop(kept.pop()),
            _ => {}
        }
        kept.push(point);
    }
    kept
}
