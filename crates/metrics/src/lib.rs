//! Metric sets, equations and report formats of Intel GPUs: bytes in, values out.
//!
//! A [`Catalog`] loads a [`MetricSet`]. An [`Evaluator`] binds it to a [`Device`] and turns the raw deltas that a
//! [`ReportFormat`] decodes into [`Value`]s. [`Derived`] computes infix [`Formula`]s from those values. Both compile to
//! a [`Program`], which runs on one window exactly, or on [`Columns`] of many intervals at once.

mod built_in;
mod catalog;
mod chip;
mod cover;
mod device;
mod draft;
mod duration;
mod equation;
mod errata;
mod error;
mod evaluator;
mod formula;
mod gpu_model;
mod kind;
mod mux;
mod names;
mod platform;
mod registers;
mod report;
mod roles;
mod set;
mod simd;
mod ticks;
mod topology;
mod unit;
mod value;
mod wrap;
mod xml;

pub use built_in::BuiltInCounter;
pub use catalog::{Catalog, Found};
pub use chip::Chip;
pub use cover::fewest_sets;
pub use device::Device;
pub use draft::{Draft, Element};
pub use duration::{format_duration, parse_duration};
pub use equation::{BinaryOp, COLUMN_ROWS, Columns, Expr, Program, UnaryOp};
pub use errata::Correction;
pub use error::MetricsError;
pub use evaluator::{Evaluator, Pooled};
pub use formula::{
    Derived, DerivedCounter, Formula, FormulaError, FormulaSet, Problem, Unavailable, Vocabulary,
};
pub use gpu_model::{AMD_CONSTANTS, GpuModel};
pub use kind::Kind;
pub use mux::WrongMux;
pub use names::{find_name, listing, nearest_names, suggestion};
pub use platform::{Generation, Platform};
pub use registers::{
    BitField, CounterDifference, CounterPair, Event, RegisterChange, RegisterPair, Wiring,
    diff_counters, diff_registers,
};
pub use report::{Bank, Context, Deltas, MAX_SLOTS, RawCounter, ReportFormat, ReportHeader};
pub use roles::{ROLES, RoleTrack, Roles, SERIES_COLORS, unit_of_group};
pub use set::{Condition, Counter, MetricSet, Register, RegisterBlock, RegisterType, SetHeader};
pub use simd::{Bounds, Simd};
pub use ticks::{TickRate, scale};
pub use topology::Topology;
pub use unit::{Unit, format_rate, format_value};
pub use value::Value;
pub use wrap::longest_safe_interval_ticks;
