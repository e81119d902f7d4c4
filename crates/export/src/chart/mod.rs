//! Charts. Each is written as SVG, from which a PNG is drawn.

mod axis;
mod canvas;
mod comparison;
mod font;
mod frame;
mod histogram;
mod raster;
mod roofline;
mod style;
mod theme;
mod timeline;
mod tracks;

pub(crate) use comparison::write as comparison;
pub(crate) use frame::{Image, caption};
pub(crate) use histogram::write as histogram;
pub(crate) use roofline::write as roofline;
pub use style::{Chart, ChartStyle};
pub use theme::Theme;
pub(crate) use timeline::write as timeline;
pub(crate) use tracks::MAX_COUNTERS;
