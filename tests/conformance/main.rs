//! Checks against the reference data.

mod bottlenecks;
mod built_in_sets;
mod compare;
#[path = "../../crates/metrics/tests/catalogues/fast_path.rs"]
mod fast_path;
mod igt_reader;
mod metal;
mod metric_files;
mod recordings;
mod reference;
mod table_faults;
mod tables;
mod verdicts;
mod verify;
mod zones;
