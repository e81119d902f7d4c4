//! Charts, reports, tables and traces from a capture.

mod destination;
mod error;
mod progress;
mod rows;
mod text;

pub use destination::write_file;
pub use error::ExportError;
pub use progress::Progress;
pub use rows::{RowFormat, RowOptions, write_rows};
pub use text::spreadsheet_text;
