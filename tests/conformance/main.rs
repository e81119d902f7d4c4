//! Checks against the reference data.

mod bottlenecks;
#[path = "../../crates/metrics/tests/catalogues/fast_path.rs"]
mod fast_path;
mod metric_files;
mod recordings;
mod reference;
