//! The built-in font, which measures all text and draws that of PNG.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, GlyphId};

use crate::text::printable;

/// Verdana has nearly the same widths.
pub(super) const FAMILY: &str = "DejaVu Sans, Verdana, sans-serif";

/// Regular, then bold.
pub(super) fn font_files() -> [&'static [u8]; 2] {
    [dejavu::sans::regular(), dejavu::sans::bold()]
}

static FACES: LazyLock<[FontRef<'static>; 2]> = LazyLock::new(|| {
    font_files().map(|bytes| FontRef::try_from_slice(bytes).expect("the built-in font is sound"))
});

#[derive(Clone, Copy)]
pub(super) struct Face {
    pub size: f64,
    pub bold: bool,
}

impl Face {
    fn font(self) -> &'static FontRef<'static> {
        &FACES[usize::from(self.bold)]
    }

    /// The length of one of the font's own units.
    fn unit(self) -> f64 {
        self.size / f64::from(self.font().units_per_em().unwrap_or(1.0))
    }

    /// Where each glyph ends along the line.
    fn glyph_ends(self, text: &str) -> impl Iterator<Item = f64> {
        let (font, unit) = (self.font(), self.unit());
        text.chars().scan((None, 0.0), move |(previous, end), character| {
            let glyph = font.glyph_id(character);
            let kerning =
                previous.replace(glyph).map_or(0.0, |before| font.kern_unscaled(before, glyph));
            let start = *end + f64::from(kerning) * unit;
            // A viewer takes what this font lacks from another, where it is most often square.
            let missing = glyph == GlyphId(0);
            *end = start
                + if missing {
                    self.size
                } else {
                    f64::from(font.h_advance_unscaled(glyph)) * unit
                };
            Some(*end)
        })
    }

    pub fn width(self, text: &str) -> f64 {
        self.glyph_ends(text).last().unwrap_or(0.0)
    }

    /// `text`, cut short with an ellipsis if it is wider than `room`.
    pub fn fit(self, text: &str, room: f64) -> String {
        let text = printable(text);
        let fitting =
            |room: f64| self.glyph_ends(&text).take_while(|end| *end <= room + 0.01).count();
        if fitting(room) == text.chars().count() {
            return text;
        }
        let kept: String = text.chars().take(fitting(room - self.width("…"))).collect();
        if kept.is_empty() { kept } else { format!("{}…", kept.trim_end()) }
    }
}
