use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use oascope_metrics::Unit;

use crate::layout::Name;
use crate::lines::lines;
use crate::records::MAX_ROW_BYTES;
use crate::timing::Edge;
use crate::{KnownCounter, TableError, builder, header, known, rule, sysinfo};

/// The width given to each row of a table that has neither timestamps nor durations. It is not a measurement.
pub const UNTIMED_ROW_NS: u64 = 1_000_000;

const MAX_FILE_BYTES: u64 = 2 << 30;
const SNIFFED_BYTES: usize = 512;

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

impl Table {
    /// Reads a table, and the sysinfo file beside it if there is one.
    pub fn read(path: impl AsRef<Path>) -> Result<Table, TableError> {
        let mut table = Table::parse(&read_bounded(path.as_ref())?)?;
        sysinfo::attach(&mut table, path.as_ref());
        Ok(table)
    }

    pub fn parse(bytes: &[u8]) -> Result<Table, TableError> {
        let text = decode_lines(bytes)?;
        builder::build(&text, &header::find(&text)?)
    }

    /// The column with this symbol, in this letter case if there is one, or else in any.
    pub fn column(&self, symbol: &str) -> Option<&Column> {
        let exact = self.columns.iter().find(|column| column.symbol == symbol);
        exact.or_else(|| {
            self.columns.iter().find(|column| column.symbol.eq_ignore_ascii_case(symbol))
        })
    }
}

impl Column {
    /// Whether it would be combined by another rule, or on another scale, were its name all that is known of it.
    pub fn depends_on_its_unit(&self) -> bool {
        let name = Name { symbol: self.symbol.clone(), unit: None };
        let known = known::counter(&self.symbol, Dialect::Oascope);
        let scale = |unit: &Unit| unit.base().0;
        let is_rescaled = (self.unit.as_deref().zip(known))
            .is_some_and(|(unit, known)| scale(&Unit::new(unit)) != scale(&known.unit));
        is_rescaled || rule::of_column(&name, known, &self.values) != self.rule
    }

    /// It says how long each row took, as `GpuTime` and `duration_us` do.
    pub fn is_duration(&self) -> bool {
        let name = Name { symbol: self.symbol.clone(), unit: self.unit.clone() };
        name.clock(0).is_some_and(|clock| clock.edge == Edge::Duration)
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

pub(crate) fn decode_lines(bytes: &[u8]) -> Result<std::borrow::Cow<'_, str>, TableError> {
    let text = decode(bytes);
    if lines(&text).any(|line| line.len() > MAX_ROW_BYTES) {
        return Err(TableError::TooLarge { limit: "16 MiB in one line" });
    }
    Ok(text)
}

fn decode(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Reads a file, unless its first bytes or its size already rule it out.
pub(crate) fn read_bounded(path: &Path) -> Result<Vec<u8>, TableError> {
    let file = File::open(path)?;
    let mut bytes = Vec::new();
    (&file).take(SNIFFED_BYTES as u64).read_to_end(&mut bytes)?;
    if decode(&bytes).contains("\0\0") {
        return Err(TableError::NotATable);
    }
    if file.metadata()?.len() > MAX_FILE_BYTES {
        return Err(TableError::TooLarge { limit: "2 GiB" });
    }
    file.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}
