//! What a comparison says after its headline, and in which order. The terminal, Markdown, HTML and the app only draw it.

use oascope_metrics::{Value, format_value};
use serde::Serialize;
use ts_rs::TS;

use crate::comparison::count;
use crate::headline::NO_MEASURE;
use crate::{
    Basis, Comparison, CounterChange, GateResult, Limit, LimitChange, Measure, Outcome, Verdict,
    ZoneChange,
};

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "CompareOutline")]
pub struct Outline {
    /// The figures behind the headline, or why there are none.
    pub detail: String,
    /// None is empty.
    pub sections: Vec<Section>,
    /// How many counters changed, if any were compared.
    pub tally: Option<String>,
    /// The rest, which is shown on request.
    pub folded: Vec<Section>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "CompareSection")]
pub struct Section {
    pub topic: Topic,
    /// Holds no text from a file.
    pub title: String,
    pub columns: Vec<Column>,
    pub lines: Vec<Line>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(rename = "CompareTopic")]
pub enum Topic {
    Gates,
    Zones,
    Limits,
    Counters,
    Times,
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
#[ts(rename = "CompareColumn")]
pub struct Column {
    pub title: &'static str,
    pub role: ColumnRole,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(rename = "CompareColumnRole")]
pub enum ColumnRole {
    Text,
    Baseline,
    Candidate,
    Difference,
    Change,
    Interval,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "CompareLine")]
pub struct Line {
    /// One for each column.
    pub cells: Vec<String>,
    /// What the cells were written from.
    pub change: Option<CounterChange>,
}

const fn column(title: &'static str, role: ColumnRole) -> Column {
    Column { title, role }
}

const fn text(title: &'static str) -> Column {
    column(title, ColumnRole::Text)
}

const BASELINE: Column = column("Baseline", ColumnRole::Baseline);
const CANDIDATE: Column = column("Candidate", ColumnRole::Candidate);
const DIFFERENCE: Column = column("Difference", ColumnRole::Difference);
const CHANGE: Column = column("Change", ColumnRole::Change);
const INTERVAL: Column = column("95 % interval", ColumnRole::Interval);
const VERDICT: Column = text("Verdict");

impl Comparison {
    pub fn outline(&self) -> Outline {
        let (zones, other_zones): (Vec<_>, Vec<_>) = self.zones.iter().partition(|zone| zone.leads);
        let (counters, other_counters): (Vec<_>, Vec<_>) = self
            .counters
            .iter()
            .partition(|counter| self.leading_counters.contains(&counter.symbol));
        let other_times = self.times.get(1..).unwrap_or_default();
        let rest = |shown: usize, rest: usize, what: &str| {
            format!("{} {what} ({rest})", if shown == 0 { "All" } else { "Other" })
        };

        let gates_title = match self.outcome {
            Some(Outcome::Failed) => "Checks: a gate failed",
            Some(Outcome::Inconclusive) => "Checks: a gate is inconclusive",
            _ => "Checks: all gates passed",
        };
        let zones_title = match self.headline.direction() {
            Some(sign) if zones.iter().any(|zone| sign * zone.difference_ns > 0.0) => {
                "What accounts for it"
            }
            _ => "Passes and kernels that differ most",
        };
        let has_moved = self.limits.iter().any(|limit| limit.moved);
        let limits_title = if has_moved { "The limit moved" } else { "The limit stayed" };
        let counters_title =
            if other_counters.is_empty() { "Counters" } else { "Counters that differ most" };
        let sections = [
            section(Topic::Gates, gates_title, self.gates.iter().map(gate_line)),
            section(Topic::Zones, zones_title, zones.iter().copied().map(zone_line)),
            section(Topic::Limits, limits_title, self.limits.iter().map(limit_line)),
            section(Topic::Counters, counters_title, counters.iter().copied().map(counter_line)),
        ];
        let folded = [
            section(
                Topic::Times,
                &rest(1, other_times.len(), "measures"),
                other_times.iter().map(time_line),
            ),
            section(
                Topic::Zones,
                &rest(zones.len(), other_zones.len(), "passes and kernels"),
                other_zones.into_iter().map(zone_line),
            ),
            section(
                Topic::Counters,
                &rest(counters.len(), other_counters.len(), "counters"),
                other_counters.into_iter().map(counter_line),
            ),
        ];
        Outline {
            detail: self.detail(),
            sections: sections.into_iter().flatten().collect(),
            tally: self.tally(),
            folded: folded.into_iter().flatten().collect(),
        }
    }

    fn detail(&self) -> String {
        let Some(figure) = self.times.first() else {
            return format!("There is nothing to time: {NO_MEASURE}.");
        };
        let [before, after] = [figure.baseline, figure.candidate].map(|value| figure.format(value));
        let aside = match self.headline.measure {
            Some(Measure::Score) if self.headline.higher_is_better => {
                " (higher is better)".to_owned()
            }
            Some(Measure::Score) => " (lower is better)".to_owned(),
            Some(Measure::FrameTime) => {
                format!(
                    " ({:.1} and {:.1} frames a second)",
                    1e9 / figure.baseline,
                    1e9 / figure.candidate
                )
            }
            _ if figure.basis == Basis::SameWork => " (for as many launches)".to_owned(),
            _ => String::new(),
        };
        // A few late frames hardly move the mean, yet they may be all that a change was about.
        let hitches = self.hitches.filter(|sides| sides.iter().any(|side| side.hitches > 0));
        let hitches = hitches.map_or(String::new(), |sides| {
            let [before, after] = sides
                .map(|side| format!("{} in {}", side.hitches, count(side.frames as u64, "frame")));
            format!(" Hitches: {before}, then {after}.")
        });
        format!(
            "{}: {before} in the baseline, {after} in the candidate{aside}.{hitches}",
            figure.name
        )
    }

    fn tally(&self) -> Option<String> {
        let counters = &self.counters;
        let standing_out =
            |verdict| counters.iter().filter(|it| it.stands_out && it.verdict == verdict).count();
        let (higher, lower) = (standing_out(Verdict::Higher), standing_out(Verdict::Lower));
        let finding = if higher + lower > 0 {
            format!(": {higher} higher, {lower} lower")
        } else if counters.iter().all(CounterChange::is_equal) {
            ": unchanged".to_owned()
        } else if counters.iter().all(|counter| counter.q_value.is_none()) {
            ", with too little data to judge".to_owned()
        } else if self.outcome == Some(Outcome::Failed) {
            // A gate can fail on a time, or on a gain that did not come. Calm words would gainsay it.
            String::new()
        } else {
            ": none differs by more than its noise".to_owned()
        };
        (!counters.is_empty())
            .then(|| format!("{} compared{finding}.", count(counters.len() as u64, "counter")))
    }
}

fn section(topic: Topic, title: &str, lines: impl Iterator<Item = Line>) -> Option<Section> {
    let columns = match topic {
        Topic::Gates => vec![text("Fails if"), CHANGE, INTERVAL, text("Outcome")],
        Topic::Zones => {
            vec![text("Pass or kernel"), BASELINE, CANDIDATE, DIFFERENCE, CHANGE, INTERVAL, VERDICT]
        }
        Topic::Limits => vec![text("In"), text("Baseline"), text("Candidate")],
        Topic::Counters => vec![text("Counter"), BASELINE, CANDIDATE, CHANGE, INTERVAL, VERDICT],
        Topic::Times => vec![text("Measure"), BASELINE, CANDIDATE, CHANGE, INTERVAL, VERDICT],
    };
    let lines: Vec<Line> = lines.collect();
    (!lines.is_empty()).then(|| Section { topic, title: title.to_owned(), columns, lines })
}

fn gate_line(GateResult { rule, symbol, outcome, change }: &GateResult) -> Line {
    let is_headline = symbol.eq_ignore_ascii_case("headline");
    let rule =
        if is_headline { format!("{rule} ({})", change.name.to_lowercase()) } else { rule.clone() };
    let cells = vec![rule, change.change_text(), change.interval_text(), outcome.name().to_owned()];
    Line { cells, change: Some(change.clone()) }
}

fn counter_line(counter: &CounterChange) -> Line {
    Line { cells: counter.cells().into(), change: Some(counter.clone()) }
}

fn time_line(time: &CounterChange) -> Line {
    let mut line = counter_line(time);
    line.cells[0] = time.name.clone();
    line
}

fn zone_line(zone: &ZoneChange) -> Line {
    let mut line = counter_line(&zone.change);
    line.cells[0] = zone.title();
    let sign = if zone.difference_ns > 0.0 { "+" } else { "" };
    let difference = format_value(Value::float(zone.difference_ns), &zone.change.unit);
    line.cells.insert(3, format!("{sign}{difference}"));
    line
}

fn limit_line(LimitChange { zone, baseline, candidate, moved }: &LimitChange) -> Line {
    let title = |limit: &Option<Limit>| {
        limit.as_ref().map_or("No limit found".to_owned(), |it| it.title.clone())
    };
    let after = if *moved { title(candidate) } else { "The same".to_owned() };
    let place = zone.clone().unwrap_or_else(|| "Overall".to_owned());
    Line { cells: vec![place, title(baseline), after], change: None }
}
