//! The result of a comparison.

use oascope_metrics::format_duration;
use serde::Serialize;
use ts_rs::TS;

use crate::{
    Caution, CounterChange, GateResult, Headline, HitchCount, LimitChange, Outcome, ZoneChange,
};

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Comparison {
    pub headline: Headline,
    pub baseline: SideSummary,
    pub candidate: SideSummary,
    pub method: Method,
    /// What was left out from the start of every run.
    pub warm_up_ns: u64,
    /// Each score and time that both sides have. The first is the headline's.
    pub times: Vec<CounterChange>,
    /// Of the baseline and the candidate, where both have frames.
    pub hitches: Option<[HitchCount; 2]>,
    /// Those that account for the headline come first.
    pub zones: Vec<ZoneChange>,
    /// Of the whole, and of the first zone that changed.
    pub limits: Vec<LimitChange>,
    /// The symbols of the few counters to read first.
    pub leading_counters: Vec<String>,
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
    /// The range, context, zones and warm-up of its runs, for people: `after 1.000 s of warm-up, context 128`.
    pub part: String,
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

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct NotCompared {
    pub symbol: String,
    /// Completes "the counter is …".
    pub reason: String,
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

    /// `branch against main`. Sides of one name are told apart.
    pub fn title(&self) -> String {
        let Comparison { baseline, candidate, .. } = self;
        if baseline.name != candidate.name {
            format!("{} against {}", candidate.name, baseline.name)
        } else if baseline.part != candidate.part {
            format!("{}: {} against {}", candidate.name, candidate.part, baseline.part)
        } else {
            format!("The candidate against the baseline, both {}", baseline.name)
        }
    }
}

impl SideSummary {
    /// `5 runs (whole), 10.00 s, RenderBasic on Panther Lake (simulated)`.
    pub fn describe(&self) -> String {
        let amount = self.measured_ns.map_or_else(|| count(self.intervals, "row"), format_duration);
        let is_labelled = self.device.to_lowercase().contains("simulated");
        let label = if self.simulated && !is_labelled { " (simulated)" } else { "" };
        let set = if self.set.is_empty() { "a trace" } else { &self.set };
        format!("{}, {amount}, {set} on {}{label}", self.extent(), self.device)
    }

    /// `5 runs (whole)`.
    pub fn extent(&self) -> String {
        format!("{} ({})", count(self.runs as u64, "run"), self.part)
    }
}

pub(crate) fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
