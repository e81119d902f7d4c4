//! What is known about a set's register writes, and how those of two sets differ.

mod counter_diff;
mod diff;
mod names;
mod wiring;

pub use counter_diff::{CounterDifference, CounterPair, diff_counters};
pub use diff::{RegisterChange, RegisterPair, diff_registers};
pub use names::BitField;
pub use wiring::{Event, Wiring};
