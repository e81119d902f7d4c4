//! Counters that come as values and not as raw reports: a table's columns, and what a recorder sampled.

mod column;
mod series;
mod table;

pub(crate) use column::{combine, describe_column};
pub(crate) use series::Samples;
pub(crate) use table::TableRows;
