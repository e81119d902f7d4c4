use std::collections::BTreeMap;
use std::sync::Arc;

use oascope_metrics::{Unit, listing};

use crate::{Dialect, Rule};

const MAX_NAMED_COLUMNS: usize = 4;

/// The width given to each row of a table that has neither timestamps nor durations. It is not a measurement.
pub const UNTIMED_ROW_NS: u64 = 1_000_000;

/// A table of counter values, with one row for each kernel dispatch or sample.
#[derive(Debug, Clone)]
pub struct Table {
    pub dialect: &'static Dialect,
    pub columns: Vec<Column>,
    /// In file order, and never empty. Timed rows may overlap, leave gaps or be out of order.
    pub rows: Vec<Row>,
    /// The GPUs, or their tiles, as the file numbers them. There is at least one, which may have no name.
    pub devices: Vec<String>,
    /// Our own CSV says that its values come from the simulator.
    pub simulated: bool,
    /// The process of every row, where rocprofv3 names just one.
    pub process_id: Option<u32>,
    /// Whether the rows stand where the file's timestamps put them. If not, they are laid end to end.
    pub timed: bool,
    /// Whether every row's length is measured. If not, each takes [`UNTIMED_ROW_NS`] of room, and rates have no meaning.
    pub durations_known: bool,
    /// The GPU's model, from the sysinfo file.
    pub device_name: Option<String>,
    /// For formulas: device constants from the sysinfo file (`SIMD_NUM`), and `RawMetalInputs` where it applies.
    pub constants: BTreeMap<String, f64>,
    pub warnings: Vec<Warning>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Column {
    /// The column's name less its unit suffix.
    pub symbol: String,
    /// The unit as the file spells it (`ns`, `%`, `GBpS`).
    pub unit: Option<String>,
    /// The built-in counter of the same name, which has a unit even where the file gives none.
    pub known: Option<&'static KnownCounter>,
    /// `None` where nothing says whether it is a count or a level.
    pub rule: Option<Rule>,
    /// It says how long each row took, as `GpuTime` and `duration_us` do.
    pub is_duration: bool,
    /// One for each row; NaN is unknown. A whole number that an `f64` cannot hold gives the warning `rounded`.
    pub values: Vec<f64>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Row {
    /// Counted from the start of the earliest row.
    pub start_ns: u64,
    pub end_ns: u64,
    /// Its weight in averages, and its length where the table's durations are known. Our own CSV's rows can hold gaps.
    pub measured_ns: u64,
    /// The kernel's name; in our own CSV the context cell, which may also be an id or `idle`.
    pub label: Option<Arc<str>>,
    /// Its position in [`Table::devices`].
    pub device: u32,
    /// The first row of its call: itself, unless the call was sampled several times.
    pub call: usize,
    /// How many calls it stands for: 1, but for statistics.
    pub calls: u64,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Warning {
    /// A stable word for scripts, such as `untimed` or `rounded`.
    pub kind: &'static str,
    pub message: String,
}

/// A counter of a built-in catalogue.
#[derive(Debug, Clone, PartialEq)]
pub struct KnownCounter {
    pub name: String,
    pub description: String,
    pub group: String,
    pub unit: Unit,
    pub(crate) rule: Rule,
}

impl Table {
    /// The column with this symbol, in this letter case if there is one, or else in any.
    pub fn column(&self, symbol: &str) -> Option<&Column> {
        let exact = self.columns.iter().find(|column| column.symbol == symbol);
        exact.or_else(|| {
            self.columns.iter().find(|column| column.symbol.eq_ignore_ascii_case(symbol))
        })
    }
}

impl Warning {
    pub(crate) fn new(kind: &'static str, message: impl Into<String>) -> Warning {
        Warning { kind, message: message.into() }
    }

    /// One warning for some columns, if there are any.
    pub fn about<'a>(
        kind: &'static str,
        symbols: impl Iterator<Item = &'a str>,
        message: &str,
    ) -> Option<Warning> {
        Some(Warning::new(kind, format!("{}: {message}", listing(symbols, MAX_NAMED_COLUMNS)?)))
    }
}
