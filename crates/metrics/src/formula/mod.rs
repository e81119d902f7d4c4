//! Counters written as infix formulas over other counters: the Metal and rocprof catalogues, users' own, and rules.

mod bind;
mod definition;
mod fault;
mod parse;
mod resolve;
mod set;
mod vocabulary;

pub use bind::DerivedCounter;
pub use definition::Formula;
pub use fault::{Problem, Unavailable};
pub use parse::FormulaError;
pub use resolve::Derived;
pub use set::FormulaSet;
pub use vocabulary::Vocabulary;
