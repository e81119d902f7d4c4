//! Reports as one HTML file, which has no script and loads nothing.

mod analysis;
mod capture;
mod comparison;
mod page;

pub(crate) use capture::of_capture;
pub(crate) use comparison::of_comparison;
