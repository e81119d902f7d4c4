//! The result of a comparison.

use oascope_metrics::{Unit, Value, format_rate, format_value};
use serde::Serialize;
use ts_rs::TS;

use crate::{GateResult, Outcome};

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Comparison {
    pub baseline: SideSummary,
    pub candidate: SideSummary,
    pub method: Method,
    /// In the order asked for, or else with the largest certain change first.
    pub counters: Vec<CounterChange>,
    pub not_compared: Vec<NotCompared>,
    pub gates: Vec<GateResult>,
    /// That of the worst gate, if there is one.
    pub outcome: Option<Outcome>,
    pub warnings: Vec<Caution>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct SideSummary {
    pub name: String,
    pub runs: usize,
    pub device: String,
    pub set: String,
    pub simulated: bool,
    /// Over all runs.
    pub intervals: u64,
    /// Over all runs. `None` for a table without durations.
    pub measured_ns: Option<u64>,
}

/// Where the intervals come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(rename = "CompareMethod")]
pub enum Method {
    /// The spread between the runs of each side.
    Runs,
    /// The spread between blocks of time within each side's one run.
    Blocks,
    /// One side's single run is taken to vary as much as the other side's runs do.
    Mixed,
}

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
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct NotCompared {
    pub symbol: String,
    /// Completes "the counter is …".
    pub reason: String,
}

/// Something to know before believing the result.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Caution {
    /// A stable word for scripts, such as `frequency-differs`.
    pub kind: String,
    pub message: String,
}

impl Comparison {
    /// What the intervals do and do not cover.
    pub fn method_note(&self) -> &'static str {
        match self.method {
            Method::Runs => "The 95 % intervals come from the spread between runs.",
            Method::Blocks => "The 95 % intervals come from the spread within each run.",
            Method::Mixed => {
                "The 95 % intervals come from the spread between one side's runs; the single run is taken to vary as much."
            }
        }
    }

    /// The result in one sentence.
    pub fn headline(&self) -> String {
        let standing_out = |verdict| {
            self.counters
                .iter()
                .filter(|change| change.stands_out && change.verdict == verdict)
                .count()
        };
        let (higher, lower, all) =
            (standing_out(Verdict::Higher), standing_out(Verdict::Lower), self.counters.len());
        let counters = if all == 1 { "1 counter".to_owned() } else { format!("{all} counters") };
        if self.counters.iter().all(|change| change.q_value.is_none()) {
            format!("{counters} compared, with too little data to judge.")
        } else if higher + lower == 0 {
            format!("{counters} compared: no change stands out from the noise.")
        } else {
            format!("{counters} compared: {higher} higher, {lower} lower.")
        }
    }
}

impl SideSummary {
    /// `5 runs, 10.00 s, RenderBasic on Panther Lake (simulated)`.
    pub fn describe(&self) -> String {
        let count =
            |number: u64, noun| format!("{number} {noun}{}", if number == 1 { "" } else { "s" });
        let amount = self
            .measured_ns
            .map_or_else(|| count(self.intervals, "row"), oascope_metrics::format_duration);
        let is_labelled = self.device.to_lowercase().contains("simulated");
        let label = if self.simulated && !is_labelled { " (simulated)" } else { "" };
        format!(
            "{}, {amount}, {} on {}{label}",
            count(self.runs as u64, "run"),
            self.set,
            self.device
        )
    }
}

impl CounterChange {
    /// `baseline` or `candidate` for people: `61.25 GB/s`.
    pub fn format(&self, value: f64) -> String {
        let value = Value::float(value);
        match self.basis {
            Basis::AsIs | Basis::PerRun => format_value(value, &self.unit),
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
        let verdict =
            format!("{}{}", self.verdict.name(), if is_doubtful { ", may be chance" } else { "" });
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
        ..0.0005 => "0".to_owned(),
        100.0.. => format!("{percent:+.0}"),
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
        }
    }
}

impl Caution {
    pub(crate) fn new(kind: &str, message: impl Into<String>) -> Caution {
        Caution { kind: kind.to_owned(), message: message.into() }
    }
}
