//! The index of a recording. `tree.rs` explains it.

mod build;
mod cache;
mod node;
mod store;
mod tree;

pub use cache::Cache;
pub use node::{Node, Place};
pub use tree::Index;
