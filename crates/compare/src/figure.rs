//! One figure on both sides: a counter, a time or a score.

use oascope_metrics::{Unit, Value, format_rate, format_value};
use serde::Serialize;
use ts_rs::TS;

use crate::change::Change;

const FALSE_DISCOVERY_RATE: f64 = 0.05;
/// Less than this is written as 0.
const NO_CHANGE_PERCENT: f64 = 0.0005;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct CounterChange {
    pub symbol: String,
    pub baseline: f64,
    pub candidate: f64,
    /// `None` for a change from zero.
    pub change_percent: Option<f64>,
    /// The 95 % interval. `None` with too little data, or a baseline that cannot be told from zero.
    pub interval_percent: Option<[f64; 2]>,
    pub verdict: Verdict,
    /// The change is still believable given how many counters were tested: `q_value` is at most 0.05.
    pub stands_out: bool,
    /// The share of false discoveries to expect among this change and all stronger ones.
    pub q_value: Option<f64>,
    /// Why there is no interval.
    pub reason: Option<String>,
    pub name: String,
    pub unit: Unit,
    pub basis: Basis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(rename = "CompareVerdict")]
pub enum Verdict {
    Higher,
    Lower,
    Unclear,
}

/// What a compared value is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(rename = "CompareBasis")]
pub enum Basis {
    /// A percentage, frequency or other ratio.
    AsIs,
    PerSecond,
    PerClock,
    PerFrame,
    PerRun,
    /// For tables that do not say how long their rows took.
    PerRow,
    /// For the times of kernels in a part of a run, whose total says only how long that part is. They are
    /// scaled to as many launches as the baseline made.
    SameWork,
}

impl CounterChange {
    /// It stands out if it is clear. One of many tests must be judged again with the rest.
    pub(crate) fn new(change: &Change, symbol: &str, name: &str, unit: Unit, basis: Basis) -> Self {
        let verdict = match change.is_above(0.0) {
            Some(true) => Verdict::Higher,
            Some(false) => Verdict::Lower,
            None => Verdict::Unclear,
        };
        let reason = match change.interval_percent() {
            Some(_) => None,
            None if !change.is_testable() => Some("too little data"),
            None if change.baseline == 0.0 => Some("the baseline is zero"),
            None => Some("the baseline varies too much"),
        };
        CounterChange {
            symbol: symbol.to_owned(),
            baseline: change.baseline,
            candidate: change.candidate,
            change_percent: change.percent(),
            interval_percent: change.interval_percent(),
            verdict,
            stands_out: verdict != Verdict::Unclear,
            q_value: change.p_value(),
            reason: reason.map(str::to_owned),
            name: name.to_owned(),
            unit,
            basis,
        }
    }

    pub(crate) fn judge_among_others(&mut self, q_value: Option<f64>) {
        self.q_value = q_value;
        self.stands_out = q_value.is_some_and(|q| q < FALSE_DISCOVERY_RATE);
    }

    pub(crate) fn is_equal(&self) -> bool {
        self.change_percent.is_some_and(|percent| percent.abs() < NO_CHANGE_PERCENT)
            && self.verdict == Verdict::Unclear
    }

    /// `baseline` or `candidate` for people: `61.25 GB/s`.
    pub fn format(&self, value: f64) -> String {
        let value = Value::float(value);
        match self.basis {
            Basis::AsIs | Basis::PerRun | Basis::SameWork => format_value(value, &self.unit),
            Basis::PerSecond => format_rate(value, &self.unit),
            Basis::PerClock => format!("{}/clock", format_value(value, &self.unit)),
            Basis::PerFrame => format!("{}/frame", format_value(value, &self.unit)),
            Basis::PerRow => format!("{}/row", format_value(value, &self.unit)),
        }
    }

    /// `+19.4 %`.
    pub fn change_text(&self) -> String {
        self.change_percent
            .map_or_else(|| "from zero".to_owned(), |percent| format!("{} %", signed(percent)))
    }

    /// `+17.2 to +21.9 %`, or why there is no interval.
    pub fn interval_text(&self) -> String {
        match self.interval_percent {
            Some([low, high]) => format!("{} to {} %", signed(low), signed(high)),
            None => self.reason.clone().unwrap_or_default(),
        }
    }

    /// A line of a table: symbol, baseline, candidate, change, interval and verdict.
    pub fn cells(&self) -> [String; 6] {
        let is_doubtful = self.verdict != Verdict::Unclear && !self.stands_out;
        let word = if self.is_equal() { "unchanged" } else { self.verdict.name() };
        let verdict = format!("{word}{}", if is_doubtful { ", may be chance" } else { "" });
        let (baseline, candidate) = (self.format(self.baseline), self.format(self.candidate));
        [
            self.symbol.clone(),
            baseline,
            candidate,
            self.change_text(),
            self.interval_text(),
            verdict,
        ]
    }
}

fn signed(percent: f64) -> String {
    match percent.abs() {
        ..NO_CHANGE_PERCENT => "0".to_owned(),
        99.95.. => format!("{percent:+.0}"),
        1.0.. => format!("{percent:+.1}"),
        0.01.. => format!("{percent:+.2}"),
        _ => format!("{percent:+.3}"),
    }
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Verdict::Higher => "higher",
            Verdict::Lower => "lower",
            Verdict::Unclear => "unclear",
        }
    }
}

impl Basis {
    pub fn name(self) -> &'static str {
        match self {
            Basis::AsIs => "as-is",
            Basis::PerSecond => "per-second",
            Basis::PerClock => "per-clock",
            Basis::PerFrame => "per-frame",
            Basis::PerRun => "per-run",
            Basis::PerRow => "per-row",
            Basis::SameWork => "same-work",
        }
    }
}
