//! What is known about a set's register writes, and how those of two sets differ.

mod diff;
mod names;

pub use diff::{RegisterChange, RegisterPair, diff_registers};
pub use names::BitField;
