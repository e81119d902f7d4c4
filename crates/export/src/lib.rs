//! Charts, reports, tables and traces from a capture.
//!
//! The command line and the app both call [`export`], which writes to any stream, inside [`write_file`], which sees
//! that a file appears whole or not at all.
//!
//! ```no_run
//! use std::path::Path;
//! use oascope_capture::{Capture, OpenOptions};
//! use oascope_export::{ExportOptions, Format, export, write_file};
//! use oascope_metrics::Catalog;
//!
//! let (input, output) = (Path::new("game.oascope"), Path::new("game.svg"));
//! let capture = Capture::open(input, &OpenOptions::default())?;
//! let (format, options) = (Format::of(output)?, ExportOptions::default());
//! write_file(output, &[input], |out| export(&capture, &Catalog::built_in(), &options, format, out))?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod chart;
mod destination;
mod error;
mod export;
mod format;
mod html;
mod notes;
mod numbers;
mod parquet;
mod perfetto;
mod progress;
mod prometheus;
mod rows;
mod text;

pub use chart::{Chart, ChartStyle, Theme};
pub use destination::write_file;
pub use error::ExportError;
pub use export::{ExportOptions, export, export_comparison};
pub use format::Format;
pub use progress::Meter;
pub use prometheus::Exposition;
pub use rows::{RowFormat, RowOptions, write_rows};
pub use text::spreadsheet_text;
