//! Checks against the reference data.

mod metric_files;
mod recordings;
mod reference;
