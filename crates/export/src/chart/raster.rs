//! A chart's SVG, drawn as PNG.

use std::io::{self, Write};

use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::{Font, FontData, FontKey, FontResolver, Options, Resolvers, Tree};

use super::font::font_files;

/// The one font of every chart, so that a PNG is the same on every machine.
struct BuiltInFont;

impl FontResolver for BuiltInFont {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        const BOLD_WEIGHT: u16 = 700;
        Some(FontKey((font.weight() >= BOLD_WEIGHT).into()))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, FontKey(face): FontKey) -> Option<FontData> {
        Some(FontData::new(font_files()[face as usize], 0))
    }
}

/// `background` must be given, as rounding can leave the outermost pixels partly uncovered.
pub(super) fn write_png(
    svg: &str,
    background: [u8; 3],
    description: &str,
    out: impl Write,
) -> io::Result<()> {
    let resolvers = Resolvers { font: &BuiltInFont, ..Resolvers::default() };
    let tree = Tree::from_str(svg, &Options::default(), &resolvers).map_err(io::Error::other)?;
    let size = tree.size().to_int_size();
    let mut pixmap =
        Pixmap::new(size.width(), size.height()).expect("the size is within the limits");
    let [red, green, blue] = background;
    pixmap.fill(Color::from_rgba8(red, green, blue, 255));
    resvg::render(&tree, Transform::identity(), &mut pixmap.as_mut());

    // Not `Pixmap::encode_png`, which has no place for the description.
    let mut encoder = png::Encoder::new(out, pixmap.width(), pixmap.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_filter(png::Filter::Up);
    encoder.add_itxt_chunk("Description".into(), description.into())?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixmap.data())?;
    Ok(writer.finish()?)
}
