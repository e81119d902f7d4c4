//! Sets two sides against each other, counter by counter.

use std::cmp::Ordering;
use std::collections::HashSet;

use oascope_capture::Grouping;
use oascope_metrics::{ROLES, find_name, suggestion};
use serde::Deserialize;

use crate::change::q_values;
use crate::energy::{ENERGY, ENERGY_SYMBOLS};
use crate::measure::MeasuredSide;
use crate::pair::Pair;
use crate::{
    Basis, CompareError, Comparison, CounterChange, Gate, GateResult, NotCompared, Run, Side,
    SideSummary, Verdict, cautions, copies,
};

const FALSE_DISCOVERY_RATE: f64 = 0.05;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// In any letter case. If empty, the counters that a report shows. Those of the gates are always added.
    pub counters: Vec<String>,
    /// Where `counters` is empty, also compares every derived counter that can be computed.
    pub with_derived: bool,
    pub gates: Vec<Gate>,
    pub per: Per,
    /// Leaves out this much from the start of every capture.
    pub warm_up_ns: u64,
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
    let mut sides = [baseline, candidate].map(|side| {
        let copies = copies::find(&side.runs);
        warnings.extend(copies.iter().flatten().cloned());
        side.without(&copies).after_warm_up(options.warm_up_ns)
    });
    if options.per == Per::Frame {
        sides.iter_mut().flat_map(|side| &mut side.runs).try_for_each(Run::keep_to_frames)?;
    }
    let runs: Vec<&Run> = sides.iter().flat_map(|side| &side.runs).collect();
    let counts = match options.per {
        Per::Second if runs.iter().all(|run| run.capture.info().has_durations()) => {
            Basis::PerSecond
        }
        Per::Second => Basis::PerRow,
        Per::Clock => Basis::PerClock,
        Per::Frame => Basis::PerFrame,
        Per::Run => Basis::PerRun,
    };
    let gated = options
        .gates
        .iter()
        .map(|gate| Ok(Gate { counter: spelling(&runs, &gate.counter)?, ..gate.clone() }));
    let gated: Vec<Gate> = gated.collect::<Result<_, CompareError>>()?;
    let mut symbols = chosen_symbols(&runs, options)?;
    symbols.extend(gated.iter().map(|gate| gate.counter.clone()));
    let mut seen = HashSet::new();
    symbols.retain(|symbol| seen.insert(symbol.to_lowercase()));

    let measure = |side| MeasuredSide::new(side, &symbols, counts);
    let pair = Pair { baseline: measure(&sides[0])?, candidate: measure(&sides[1])?, counts };
    let gates: Vec<GateResult> =
        gated.iter().map(|gate| pair.judge(gate)).collect::<Result<_, _>>()?;

    let (mut counters, mut p_values, mut not_compared) = (Vec::new(), Vec::new(), Vec::new());
    for symbol in symbols {
        match pair.change(&symbol) {
            Ok((counter, change)) => {
                counters.push(counter);
                p_values.push(change.p_value());
            }
            // Nobody misses a counter that neither side can give.
            Err(_) if options.counters.is_empty() && !pair.is_known_anywhere(&symbol) => {}
            Err(reason) => not_compared.push(NotCompared { symbol, reason }),
        }
    }
    if counters.is_empty() {
        let example =
            not_compared.first().map(|first| format!(": {} is {}", first.symbol, first.reason));
        return Err(CompareError::NothingShared { example: example.unwrap_or_default() });
    }
    for (counter, q_value) in counters.iter_mut().zip(q_values(&p_values)) {
        counter.q_value = q_value;
        counter.stands_out = q_value.is_some_and(|q| q < FALSE_DISCOVERY_RATE);
    }
    if options.counters.is_empty() {
        counters.sort_by(|a, b| rank(b).partial_cmp(&rank(a)).unwrap_or(Ordering::Equal));
    }

    warnings.extend(cautions::gather(&sides, &pair, &counters, &not_compared));
    Ok(Comparison {
        baseline: summary(&sides[0], &pair.baseline),
        candidate: summary(&sides[1], &pair.candidate),
        method: pair.method(),
        warnings,
        outcome: gates.iter().map(|gate| gate.outcome).max(),
        counters,
        not_compared,
        gates,
    })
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
    let leads = counter.stands_out && is_large && ROLES.is_key(&counter.symbol);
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

fn summary(side: &Side, measured: &MeasuredSide) -> SideSummary {
    let totals = || measured.runs.iter().map(|run| &run.total);
    SideSummary {
        name: side.name.clone(),
        runs: side.runs.len(),
        device: side.distinct(|capture| capture.info().device_name.clone()).join(", "),
        set: side.distinct(|capture| capture.info().set_name()).join(", "),
        simulated: side.runs.iter().any(|run| run.capture.info().simulated),
        intervals: totals().map(|total| total.intervals).sum(),
        measured_ns: side
            .runs
            .iter()
            .all(|run| run.capture.info().has_durations())
            .then(|| totals().map(|total| total.measured_ns).sum()),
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
            q_value: None,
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
