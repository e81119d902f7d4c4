use std::collections::BTreeMap;
use std::sync::Arc;

use oascope_metrics::Unit;

/// The width given to each row of a table that has neither timestamps nor durations. It is not a measurement.
pub const UNTIMED_ROW_NS: u64 = 1_000_000;

/// A table of counter values, with one row for each kernel dispatch or sample.
#[derive(Debug, Clone)]
pub struct Table {
    pub dialect: Dialect,
    pub columns: Vec<Column>,
    /// In file order, and never empty. Timed rows may overlap, leave gaps or be out of order.
    pub rows: Vec<Row>,
    /// Whether the rows stand where the file's timestamps put them. If not, they are laid end to end.
    pub timed: bool,
    /// Whether a row's length is measured. If not, each is [`UNTIMED_ROW_NS`] long, and rates have no meaning.
    pub durations_known: bool,
    /// The GPU's model, from the sysinfo file.
    pub device_name: Option<String>,
    /// For formulas: device constants from the sysinfo file (`SIMD_NUM`), and `RawMetalInputs` where it applies.
    pub constants: BTreeMap<String, f64>,
    pub warnings: Vec<Warning>,
}

/// Which program wrote a table.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Unitrace,
    RocprofV1,
    RocprofV3,
    RocprofCompute,
    /// Our own CSV, which has `start_ns`, `end_ns` and `context`.
    Oascope,
    Plain,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Column {
    /// The column's name less its unit suffix.
    pub symbol: String,
    /// The unit as the file spells it (`ns`, `%`, `GBpS`).
    pub unit: Option<String>,
    /// The built-in counter of the same name, which has a unit even where the file gives none.
    pub known: Option<&'static KnownCounter>,
    pub rule: Rule,
    /// One for each row; NaN is unknown. A whole number that an `f64` cannot hold gives the warning `rounded`.
    pub values: Vec<f64>,
}

/// How a column's values combine over several rows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rule {
    Sum,
    TimeWeightedMean,
    /// A timestamp, serial number or extreme: it describes its own row, and several rows together have no value.
    PerRow,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Row {
    /// Counted from the start of the earliest row.
    pub start_ns: u64,
    pub end_ns: u64,
    /// The time between its ends, less what other rows of our own CSV measured there.
    pub measured_ns: u64,
    /// The kernel's name; in our own CSV the context cell, which may also be an id or `idle`.
    pub label: Option<Arc<str>>,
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

impl Dialect {
    pub fn name(self) -> &'static str {
        match self {
            Dialect::Unitrace => "unitrace",
            Dialect::RocprofV1 => "rocprof-v1",
            Dialect::RocprofV3 => "rocprofv3",
            Dialect::RocprofCompute => "rocprof-compute",
            Dialect::Oascope => "oascope",
            Dialect::Plain => "plain",
        }
    }

    pub fn is_rocprof(self) -> bool {
        matches!(self, Dialect::RocprofV1 | Dialect::RocprofV3 | Dialect::RocprofCompute)
    }
}

impl Warning {
    pub(crate) fn new(kind: &'static str, message: impl Into<String>) -> Warning {
        Warning { kind, message: message.into() }
    }
}
