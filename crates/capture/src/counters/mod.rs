//! Values over time, from OA reports or from samples.

pub mod fold;
pub mod group;
pub mod info;
pub mod list;
pub mod oa;
pub mod row;
pub mod samples;
pub mod selection;
