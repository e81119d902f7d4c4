//! Sets two sides against each other, counter by counter.

use std::cmp::Ordering;
use std::collections::HashSet;
use std::sync::Arc;

use oascope_capture::{CaptureError, Grouping};
use oascope_metrics::{Catalog, ROLES, find_name, suggestion};
use serde::Deserialize;

use crate::change::q_values;
use crate::energy::{ENERGY, ENERGY_SYMBOLS};
use crate::gate::Subject;
use crate::headline::NO_MEASURE;
use crate::measure::MeasuredSide;
use crate::pair::Pair;
use crate::times::Times;
use crate::{
    Basis, Caution, CompareError, Comparison, CounterChange, Gate, GateResult, Headline, Method,
    NotCompared, Run, Side, SideSummary, Verdict, ZoneChange, cautions, copies, limits, zones,
};

#[derive(Clone, Default)]
pub struct Options {
    /// In any letter case. If empty, the counters that a report shows. Those of the gates are always added.
    pub counters: Vec<String>,
    /// Where `counters` is empty, also compares every derived counter that can be computed.
    pub with_derived: bool,
    pub gates: Vec<Gate>,
    pub per: Per,
    /// Leaves out this much from the start of every capture.
    pub warm_up_ns: u64,
    /// For the bottleneck rules. Without it, the sides' limits are not looked for.
    pub catalog: Option<Arc<Catalog>>,
}

/// What counts are divided by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, ts_rs::TS)]
#[serde(rename_all = "lowercase")]
#[ts(rename = "ComparePer")]
pub enum Per {
    #[default]
    Second,
    Clock,
    /// Durations too. What ran before the first frame or after the last is left out.
    Frame,
    Run,
}

/// The same inputs give the same result: nothing here is random.
pub fn compare(
    baseline: &Side,
    candidate: &Side,
    options: &Options,
) -> Result<Comparison, CompareError> {
    let mut warnings = Vec::new();
    let sides = [baseline, candidate].map(|side| {
        let copies = copies::find(&side.runs);
        warnings.extend(copies.iter().flatten().cloned());
        side.without(&copies).after_warm_up(options.warm_up_ns)
    });
    if let Some(empty) = sides.iter().find(|side| side.runs.is_empty()) {
        return Err(CompareError::NoRuns { name: empty.name.clone() });
    }
    let times = Times::of(&sides)?;
    let figures = times.figures();
    let headline = Headline::of(times.leading(), figures.first());
    let mut zones = zones::changes(&times, headline.direction());

    let mut counted = sides.clone();
    if options.per == Per::Frame {
        counted.iter_mut().flat_map(|side| &mut side.runs).try_for_each(Run::keep_to_frames)?;
    }
    let runs: Vec<&Run> = counted.iter().flat_map(|side| &side.runs).collect();
    let subjects = options.gates.iter().map(|gate| subject_of(gate, &runs));
    let subjects: Vec<Subject> = subjects.collect::<Result<_, _>>()?;
    let mut symbols = chosen_symbols(&runs, options)?;
    symbols.extend(subjects.iter().filter_map(Subject::counter));
    let mut seen = HashSet::new();
    symbols.retain(|symbol| seen.insert(symbol.to_lowercase()));

    let needs_counters = !options.counters.is_empty() || figures.is_empty() && zones.is_empty();
    let pair = match measure_counters(&counted, &symbols, options.per) {
        Ok(pair) => Some(pair),
        // Zones have their times even where no counter is theirs.
        Err(CompareError::Capture(
            error @ (CaptureError::NoCounters | CaptureError::NoOwnIntervals { .. }),
        )) if !needs_counters => {
            let message = format!("Only times are compared: {error}");
            warnings.extend((!symbols.is_empty()).then(|| Caution::new("no-counters", message)));
            None
        }
        Err(error) => return Err(error),
    };
    let judged = options.gates.iter().zip(&subjects);
    let gates = judged.map(|(gate, subject)| judge(gate, subject, pair.as_ref(), &times, &zones));
    let gates: Vec<GateResult> = gates.collect::<Result<_, _>>()?;

    zones::bring_forward(&mut zones, &gates);

    let (counters, not_compared) = pair
        .as_ref()
        .map(|pair| counter_changes(pair, symbols, &gates, options))
        .unwrap_or_default();
    if counters.is_empty() && needs_counters {
        let example =
            not_compared.first().map(|first| format!(": {} is {}", first.symbol, first.reason));
        return Err(CompareError::NothingShared { example: example.unwrap_or_default() });
    }
    let limits = options.catalog.as_ref().map(|it| limits::changes(&sides, &times, &zones, it));
    let leading_counters = leading(&counters, &headline, options);
    let mut comparison = Comparison {
        headline,
        baseline: summary(&sides[0], pair.as_ref().map(|it| &it.baseline), options),
        candidate: summary(&sides[1], pair.as_ref().map(|it| &it.candidate), options),
        method: match sides.each_ref().map(|side| side.runs.len()) {
            [1, 1] => Method::Blocks,
            [1, _] | [_, 1] => Method::Mixed,
            _ => Method::Runs,
        },
        warm_up_ns: options.warm_up_ns,
        times: figures,
        hitches: times.hitches(),
        zones,
        limits: limits.unwrap_or_default(),
        leading_counters,
        warnings,
        outcome: gates.iter().map(|gate| gate.outcome).max(),
        counters,
        not_compared,
        gates,
    };
    let cautions = cautions::gather(&counted, pair.as_ref(), &comparison);
    comparison.warnings.extend(cautions.into_iter().chain(times.cautions()));
    Ok(comparison)
}

fn measure_counters<'a>(
    sides: &'a [Side<'a>; 2],
    symbols: &[String],
    per: Per,
) -> Result<Pair<'a>, CompareError> {
    let captures = || sides.iter().flat_map(|side| &side.runs).map(|run| run.capture);
    if captures().any(|capture| capture.info().platform == "trace") {
        return Err(CaptureError::NoCounters.into());
    }
    let counts = match per {
        Per::Second if captures().all(|it| it.info().has_durations()) => Basis::PerSecond,
        Per::Second => Basis::PerRow,
        Per::Clock => Basis::PerClock,
        Per::Frame => Basis::PerFrame,
        Per::Run => Basis::PerRun,
    };
    let measure = |side| MeasuredSide::new(side, symbols, counts);
    Ok(Pair { baseline: measure(&sides[0])?, candidate: measure(&sides[1])?, counts })
}

fn counter_changes(
    pair: &Pair,
    symbols: Vec<String>,
    gates: &[GateResult],
    options: &Options,
) -> (Vec<CounterChange>, Vec<NotCompared>) {
    let (mut counters, mut not_compared) = (Vec::new(), Vec::new());
    for symbol in symbols {
        match pair.change(&symbol) {
            Ok((counter, _)) => counters.push(counter),
            // Nobody misses a counter that neither side can give.
            Err(_) if options.counters.is_empty() && !pair.is_known_anywhere(&symbol) => {}
            Err(reason) => not_compared.push(NotCompared { symbol, reason }),
        }
    }
    let p_values: Vec<_> = counters.iter().map(|counter| counter.q_value).collect();
    for (counter, q_value) in counters.iter_mut().zip(q_values(&p_values)) {
        // A gate names its counter in advance, so that one is no lucky pick among many.
        let is_sure = counter.stands_out && gates.iter().any(|gate| gate.change == *counter);
        counter.judge_among_others(q_value);
        counter.stands_out |= is_sure;
    }
    if options.counters.is_empty() {
        counters.sort_by(|a, b| rank(b).partial_cmp(&rank(a)).unwrap_or(Ordering::Equal));
    }
    (counters, not_compared)
}

fn leading(counters: &[CounterChange], headline: &Headline, options: &Options) -> Vec<String> {
    const TOO_FEW_TO_FOLD: usize = 8;
    const MAX_LEADING: usize = 6;
    const MIN_LEADING_PERCENT: f64 = 1.0;
    let symbol = |counter: &CounterChange| counter.symbol.clone();
    if !options.counters.is_empty() || counters.len() <= TOO_FEW_TO_FOLD {
        return counters.iter().map(symbol).collect();
    }
    // With too few samples for an interval, the size of a change is all there is to go by.
    let is_untested = counters.iter().all(|it| it.q_value.is_none());
    let tells = |counter: &&CounterChange| {
        (counter.stands_out || is_untested)
            && counter.change_percent.is_none_or(|percent| percent.abs() >= MIN_LEADING_PERCENT)
    };
    // The capture's length would only restate the headline, and less exactly.
    let is_length =
        |counter: &CounterChange| headline.measure.is_some() && counter.symbol == "GpuTime";
    // So would a rate that fell only because the same work took longer.
    let pace_percent =
        headline.pace_percent().filter(|_| matches!(options.per, Per::Second | Per::Clock));
    let follows_pace = |counter: &CounterChange| {
        let known = counter.interval_percent.zip(pace_percent);
        known.is_some_and(|([low, high], pace)| (low..=high).contains(&pace))
    };
    let restates = |counter: &CounterChange| {
        is_length(counter) || follows_pace(counter) && !ROLES.is_key(&counter.symbol)
    };
    counters
        .iter()
        .filter(|counter| !restates(counter))
        .filter(tells)
        .take(MAX_LEADING)
        .map(symbol)
        .collect()
}

/// A counter goes before a time of the same name.
fn subject_of(gate: &Gate, runs: &[&Run]) -> Result<Subject, CompareError> {
    spelling(runs, &gate.counter)
        .map(Subject::Counter)
        .or_else(|error| Subject::named(&gate.counter).ok_or(error))
}

fn judge(
    gate: &Gate,
    subject: &Subject,
    pair: Option<&Pair>,
    times: &Times,
    zones: &[ZoneChange],
) -> Result<GateResult, CompareError> {
    let symbol = subject.counter().unwrap_or_else(|| gate.counter.clone());
    let rule = Gate { counter: symbol.clone(), ..gate.clone() }.to_string();
    let found = match subject {
        Subject::Counter(_) => {
            pair.ok_or("not measured on both sides".to_owned()).and_then(|it| it.change(&symbol))
        }
        Subject::Headline => times
            .leading()
            .and_then(|(measure, _)| times.change(measure))
            .ok_or_else(|| format!("unknown, as {NO_MEASURE}")),
        Subject::Measure(measure) => {
            times.change(*measure).ok_or("not known for every run".to_owned())
        }
        Subject::FramePercentile(percent) => times
            .frame_percentile(*percent)
            .ok_or("unknown, as not every run has frames".to_owned()),
        Subject::Zone(name) => zones::find(zones, name)
            .map(|zone| (zone.change.clone(), times.of_zone(zone.kind, &zone.change.name))),
    };
    let (figure, change) = match found {
        Ok(found) => found,
        Err(reason) => return Err(CompareError::UnjudgedGate { rule, symbol, reason }),
    };
    // The headline rises as the program slows, whichever way its score goes.
    let is_mirrored = *subject == Subject::Headline
        && times.leading().is_some_and(|(_, higher_is_better)| higher_is_better);
    let outcome = if is_mirrored { gate.mirrored().judge(&change) } else { gate.judge(&change) };
    Ok(GateResult { rule, symbol, outcome, change: figure })
}

fn chosen_symbols(runs: &[&Run], options: &Options) -> Result<Vec<String>, CompareError> {
    if !options.counters.is_empty() {
        return options.counters.iter().map(|name| spelling(runs, name)).collect();
    }
    let mut symbols = Vec::new();
    for Run { capture, window, .. } in runs {
        let selection = if options.with_derived {
            capture.select_all()
        } else {
            capture.select(&[] as &[&str])?
        };
        let selection =
            capture.fit(capture.without_bystanders(&selection), window, Grouping::Total);
        let counters = selection.counters().iter().filter(|counter| !counter.describes_row);
        symbols.extend(counters.map(|counter| counter.symbol.clone()));
    }
    if options.per != Per::Frame && symbols.iter().any(|symbol| symbol == ENERGY) {
        symbols.extend(ENERGY_SYMBOLS.map(str::to_owned));
    }
    Ok(symbols)
}

/// The symbol that `name` means in any of the runs.
fn spelling(runs: &[&Run], name: &str) -> Result<String, CompareError> {
    let measured = runs.iter().flat_map(|run| run.measured_symbols()).chain(ENERGY_SYMBOLS);
    if let Some(symbol) =
        find_name(name.trim(), measured.clone()).and_then(|at| measured.clone().nth(at))
    {
        return Ok(symbol.to_owned());
    }
    let symbols: Vec<&str> = runs
        .iter()
        .flat_map(|run| run.capture.counters())
        .map(|counter| counter.symbol.as_str())
        .collect();
    match find_name(name.trim(), symbols.iter().copied()) {
        Some(index) => Ok(symbols[index].to_owned()),
        None => Err(CompareError::UnknownCounter {
            name: name.to_owned(),
            suggestion: suggestion(name, symbols),
        }),
    }
}

/// Large changes in the counters that describe the GPU as a whole lead, since they say what happened.
/// Other clear changes follow, by the least that the interval allows. A doubling ranks with a halving.
/// Work that only one side does has the largest ratio but seldom the largest effect, so it follows the rest.
fn rank(counter: &CounterChange) -> (bool, bool, bool, bool, f64) {
    const VANISHING_SHARE: f64 = 0.005;
    const MIN_KEY_PERCENT: f64 = 5.0;
    let is_large = counter.change_percent.is_none_or(|percent| percent.abs() >= MIN_KEY_PERCENT);
    // With too little data for a test, as in a table of a few kernels, the size alone must tell.
    let leads = (counter.stands_out || counter.q_value.is_none())
        && is_large
        && ROLES.is_key(&counter.symbol);
    let (before, after) = (counter.baseline.abs(), counter.candidate.abs());
    let is_on_both_sides = before.min(after) > VANISHING_SHARE * before.max(after);
    let size = |percent: f64| (1.0 + percent / 100.0).max(0.0).ln().abs();
    let is_clear = counter.verdict != Verdict::Unclear;
    let effect = match counter.interval_percent {
        Some([low, high]) if is_clear => size(low).min(size(high)),
        _ => counter.change_percent.map_or(f64::INFINITY, size),
    };
    (leads, counter.stands_out, is_clear, is_on_both_sides, effect)
}

fn summary(side: &Side, measured: Option<&MeasuredSide>, options: &Options) -> SideSummary {
    let totals = || measured.iter().flat_map(|side| &side.runs).map(|run| &run.total);
    let has_durations = side.runs.iter().all(|run| run.capture.info().has_durations());
    SideSummary {
        name: side.name.clone(),
        runs: side.runs.len(),
        device: side.distinct(|run| run.capture.info().device_name.clone()).join(", "),
        set: side.distinct(|run| run.capture.info().set_name()).join(", "),
        simulated: side.runs.iter().any(|run| run.capture.info().simulated),
        intervals: totals().map(|total| total.intervals).sum(),
        measured_ns: has_durations.then(|| match measured {
            Some(_) => totals().map(|total| total.measured_ns).sum(),
            None => {
                side.runs.iter().map(|run| run.end_ns().saturating_sub(run.window.from_ns)).sum()
            }
        }),
        part: side.distinct(|run| run.part(options.warm_up_ns)).join("; "),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn change(symbol: &str, baseline: f64, candidate: f64, stands_out: bool) -> CounterChange {
        let percent = (baseline != 0.0).then(|| 100.0 * (candidate / baseline - 1.0));
        CounterChange {
            symbol: symbol.to_owned(),
            baseline,
            candidate,
            change_percent: percent,
            interval_percent: percent.map(|percent| [percent; 2]),
            verdict: Verdict::Higher,
            stands_out,
            q_value: Some(if stands_out { 0.01 } else { 0.5 }),
            reason: None,
            name: String::new(),
            unit: Default::default(),
            basis: Basis::AsIs,
        }
    }

    #[test]
    fn large_changes_in_key_counters_lead_and_the_rest_follow_by_effect() {
        let in_order = [
            change("XVE_STALL", 20.0, 60.0, true),
            change("L3_MISS", 1.0, 4.0, true),
            change("GPU_BUSY", 99.0, 100.0, true),
            change("NEW", 0.0, 9.0, true),
            change("XVE_ACTIVE", 1.0, 9.0, false),
        ];
        assert!(in_order.is_sorted_by(|a, b| rank(a) > rank(b)));
    }
}
