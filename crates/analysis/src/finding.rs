//! A finding, and what it rests on.

use std::fmt;

use oascope_metrics::{Unit, Value, format_value};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Finding {
    /// A stable word for scripts, such as `memory` or `pixel-backend`.
    pub bottleneck: String,
    /// The id of the rule in Metal's catalogue, if it is one of those.
    pub metal_id: Option<String>,
    pub title: String,
    /// From 0 to 1: how sure the rule is where it holds. It is a weight, and no probability.
    pub confidence: f64,
    pub severity: Severity,
    pub evidence: Vec<Evidence>,
    /// What to try.
    pub advice: Vec<String>,
    /// The time in which it leads. `None` if it holds only beside a surer finding.
    pub cost: Option<Cost>,
    /// Set if the rule fires only for a part of the window. The evidence is then from one stretch of it.
    pub part: Option<Part>,
}

impl Finding {
    /// What it costs, in words.
    pub fn cost_text(&self) -> &str {
        self.cost.as_ref().map_or("beside the above", |cost| &cost.text)
    }
}

/// A part of a window's time.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Cost {
    /// From 0 to 1.
    pub share: f64,
    /// `None` in a table that does not say how long its rows took.
    pub time_ns: Option<u64>,
    /// On average in a frame, where frames fill the window.
    pub frame_ns: Option<u64>,
    /// Such as "2.1 ms of each 16.7 ms frame".
    pub text: String,
}

/// The part of a window in which a finding holds.
#[derive(Clone, Copy, Debug, Serialize, TS)]
#[ts(rename = "FindingPart")]
pub struct Part {
    /// Of the window's time, from 0 to 1.
    pub share: f64,
    /// The stretch that the evidence is from.
    pub from_ns: u64,
    pub to_ns: u64,
}

/// Ordered from least to most severe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Worth knowing, and no problem.
    Note,
    Low,
    Medium,
    High,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Note => "note",
            Self::Low => "low",
            Self::Medium => "medium",
            Self::High => "high",
        }
    }
}

/// One condition that held.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Evidence {
    pub role: String,
    pub label: String,
    pub value: f64,
    pub unit: Unit,
    pub comparison: Comparison,
    pub threshold: f64,
    /// The parameter that sets the threshold.
    pub parameter: Option<String>,
    /// What the threshold is, where it is another measurement.
    pub compared_with: Option<String>,
    /// The capture's counters that the value comes from.
    pub counters: Vec<String>,
}

/// `Memory traffic: 131.2 GB/s > 107.5 GB/s`
impl fmt::Display for Evidence {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [value, threshold] = [self.value, self.threshold]
            .map(|number| format_value(Value::float(number), &self.unit));
        write!(out, "{}: {value} {} {threshold}", self.label, self.comparison.sign())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(rename = "EvidenceComparison")]
pub enum Comparison {
    #[serde(rename = ">")]
    Above,
    #[serde(rename = ">=")]
    AtLeast,
    #[serde(rename = "<")]
    Below,
    #[serde(rename = "<=")]
    AtMost,
}

impl Comparison {
    pub(crate) const ALL: [Self; 4] = [Self::Above, Self::AtLeast, Self::Below, Self::AtMost];

    pub fn sign(self) -> &'static str {
        match self {
            Self::Above => ">",
            Self::AtLeast => ">=",
            Self::Below => "<",
            Self::AtMost => "<=",
        }
    }

    /// `None` if either side is unknown.
    pub(crate) fn holds(self, value: f64, threshold: f64) -> Option<bool> {
        let order = value.partial_cmp(&threshold)?;
        Some(match self {
            Self::Above => order.is_gt(),
            Self::AtLeast => order.is_ge(),
            Self::Below => order.is_lt(),
            Self::AtMost => order.is_le(),
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct RuleName {
    pub bottleneck: String,
    pub name: String,
    /// The id of the rule in Metal's catalogue, if it is one of those.
    pub metal_id: Option<String>,
}

/// A threshold or ceiling, as it stands for this capture.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "AnalysisParameter")]
pub struct Parameter {
    pub name: String,
    pub description: String,
    pub unit: Unit,
    /// `None` where it depends on something unknown about the device.
    pub value: Option<f64>,
    /// Where the value comes from.
    pub source: String,
    /// The value was read in that source.
    pub confirmed: bool,
    pub set_by_user: bool,
}
