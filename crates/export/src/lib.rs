//! Charts, reports, tables and traces from a capture.
//!
//! The command line and the app both call [`export`], which writes to any stream.

mod chart;
mod error;
mod export;
mod format;
mod html;
mod notes;
mod numbers;
mod options;
mod parquet;
mod perfetto;
mod progress;
mod prometheus;
mod reading;
mod registers;
mod rows;
mod text;
mod zone_columns;

pub use chart::{Chart, ChartStyle, Theme};
pub use error::ExportError;
pub use export::{export, export_comparison};
pub use format::Format;
pub use options::ExportOptions;
pub use progress::Meter;
pub use prometheus::Exposition;
pub use registers::{Programmed, RegisterRows, SetDiff};
pub use rows::{RowFormat, RowOptions, write_rows};
pub use text::spreadsheet_text;
