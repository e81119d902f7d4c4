//! What a counter is.

use oascope_metrics::{Kind, Unit};
use serde::Serialize;
use ts_rs::TS;

use crate::zones::Process;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct CounterInfo {
    pub symbol: String,
    pub name: String,
    pub description: String,
    /// A path such as `EU Array/Pipes`.
    pub group: String,
    pub unit: Unit,
    pub kind: Kind,
    /// It is drawn per second: a count, in a capture that knows how long its intervals are.
    #[serde(rename = "is_count")]
    pub as_rate: bool,
    /// Whole values are given as integers.
    pub whole: bool,
    /// A table's timestamp, serial number or extreme, which several rows together do not have.
    pub describes_row: bool,
    /// RPN from a set, an infix formula, or how a table's column is combined.
    pub equation: String,
    /// Where the maximum is the same for every window.
    pub maximum: Option<f64>,
    pub watermarks: Option<[f64; 2]>,
    pub origin: Origin,
    /// For a client: whose use it is, and of which class of engines.
    pub process: Option<Process>,
    pub engine: Option<String>,
    /// No source gives its formula, or one under it.
    pub inferred: bool,
    /// Why this capture cannot give it.
    pub unavailable: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(rename = "CounterOrigin")]
pub enum Origin {
    /// From the reports, or a table's column.
    Measured,
    /// Read now and then beside the reports. It tells of a stretch of time, and not of one context or zone.
    Sampled,
    Derived,
    User,
}

impl CounterInfo {
    pub(crate) fn new(symbol: &str, unit: Unit, kind: Kind) -> CounterInfo {
        CounterInfo {
            symbol: symbol.to_owned(),
            name: symbol.to_owned(),
            description: String::new(),
            group: String::new(),
            maximum: unit.is_percent().then_some(100.0),
            unit,
            kind,
            as_rate: kind == Kind::Count,
            whole: kind != Kind::Ratio,
            describes_row: false,
            equation: String::new(),
            watermarks: None,
            origin: Origin::Measured,
            process: None,
            engine: None,
            inferred: false,
            unavailable: None,
        }
    }
}
