//! The passes and kernels that account for a change.

use std::cmp::Reverse;
use std::collections::HashSet;

use oascope_capture::{ZoneKind, short_names};
use oascope_metrics::{Unit, listing};
use serde::Serialize;
use ts_rs::TS;

use crate::change::q_values;
use crate::gate::ZONE_PREFIX;
use crate::run_times::ZoneKey;
use crate::times::Times;
use crate::{Basis, CounterChange, GateResult, Verdict};

const MAX_LEADING: usize = 5;
/// Of the largest difference. A smaller one accounts for too little to read first.
const MIN_LEADING_SHARE: f64 = 0.05;
const MAX_NAMES_IN_AN_ERROR: usize = 8;

/// All zones of one kind and name, whatever their launch shape or process.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ZoneChange {
    pub kind: ZoneKind,
    pub short_name: String,
    /// Its `name` is whole, and its `symbol` is what a gate takes.
    #[serde(flatten)]
    pub change: CounterChange,
    pub difference_ns: f64,
    /// In a run of the baseline and of the candidate, on average.
    pub calls: [f64; 2],
    /// It is one of the few to read first.
    pub leads: bool,
}

/// `direction` is the sign of the headline's change in time, where that is clear.
pub(crate) fn changes(times: &Times, direction: Option<f64>) -> Vec<ZoneChange> {
    if !times.has_zones() {
        return Vec::new();
    }
    let keys: HashSet<&ZoneKey> =
        times.runs.iter().flatten().flat_map(|run| run.zones.keys()).collect();
    let mut keys = Vec::from_iter(keys);
    keys.sort_by_key(|(kind, name)| (name, kind.name()));
    let short = short_names(&Vec::from_iter(keys.iter().map(|key| key.1.as_str())));

    let mut zones: Vec<(ZoneChange, f64)> = Vec::new();
    for (key @ (kind, name), short_name) in keys.into_iter().zip(short) {
        let change = times.of_zone(*kind, name);
        let symbol = format!("{ZONE_PREFIX}{short_name}");
        let difference_ns = change.candidate - change.baseline;
        let zone = ZoneChange {
            kind: *kind,
            short_name,
            change: CounterChange::new(&change, &symbol, name, Unit::new("ns"), times.basis),
            difference_ns,
            calls: times.calls(key),
            leads: false,
        };
        // A long pass that merely wavers must not outrank a short one that changed.
        zones.push((zone, difference_ns.abs() - change.error().unwrap_or(0.0)));
    }
    let p_values: Vec<_> = zones.iter().map(|(zone, _)| zone.change.q_value).collect();
    for ((zone, _), q_value) in zones.iter_mut().zip(q_values(&p_values)) {
        zone.change.judge_among_others(q_value);
    }

    let agrees = |zone: &ZoneChange| direction.is_some_and(|sign| sign * zone.difference_ns > 0.0);
    zones.sort_by(|a, b| b.1.total_cmp(&a.1));
    let best = zones.iter().position(|(zone, _)| agrees(zone));
    let mut largest_ns = 0f64;
    for (at, (zone, effect_ns)) in zones.iter_mut().enumerate() {
        let is_believable =
            zone.change.stands_out || zone.change.q_value.is_none() || best == Some(at);
        let is_large = *effect_ns > MIN_LEADING_SHARE * largest_ns;
        zone.leads = is_believable && is_large && !zone.change.is_equal();
        largest_ns = largest_ns.max(if zone.leads { *effect_ns } else { 0.0 });
    }
    let mut zones: Vec<ZoneChange> = zones.into_iter().map(|(zone, _)| zone).collect();
    zones
        .iter_mut()
        .filter(|zone| zone.leads)
        .skip(MAX_LEADING)
        .for_each(|zone| zone.leads = false);
    zones.sort_by_key(|zone| match zone.leads {
        true => (false, !agrees(zone), Reverse(0)),
        false => (true, false, Reverse(zone.difference_ns.abs() as u64)),
    });
    zones
}

/// A zone that a gate names was chosen beforehand, so its clear change is not one of many tests.
pub(crate) fn bring_forward(zones: &mut [ZoneChange], gates: &[GateResult]) {
    for ZoneChange { change, leads, .. } in zones.iter_mut() {
        if change.verdict != Verdict::Unclear
            && gates.iter().any(|it| it.change.symbol == change.symbol)
        {
            (change.stands_out, *leads) = (true, true);
        }
    }
    zones.sort_by_key(|zone| !zone.leads);
}

/// The one zone that has this name, or else holds it. The error completes "it is …".
pub(crate) fn find<'a>(zones: &'a [ZoneChange], name: &str) -> Result<&'a ZoneChange, String> {
    let lower = name.to_lowercase();
    let matching = |test: &dyn Fn(&str) -> bool| -> Vec<&ZoneChange> {
        let matches = |zone: &&ZoneChange| {
            [&zone.short_name, &zone.change.name].iter().any(|it| test(&it.to_lowercase()))
        };
        zones.iter().filter(matches).collect()
    };
    let names = |zones: Vec<&ZoneChange>| {
        listing(zones.iter().map(|it| it.short_name.as_str()), MAX_NAMES_IN_AN_ERROR)
    };
    // A label and the pass in it can share a name. The longer holds the other.
    let exact = matching(&|known| known == lower);
    let longest = exact.into_iter().max_by(|a, b| a.change.baseline.total_cmp(&b.change.baseline));
    match (longest, matching(&|known| known.contains(&lower))) {
        (Some(zone), _) => Ok(zone),
        (None, found) if found.len() == 1 => Ok(found[0]),
        (None, found) => Err(match (names(found), names(zones.iter().collect())) {
            (Some(several), _) => format!("any of {several}"),
            (None, Some(known)) => format!("none of the zones, which are {known}"),
            (None, None) => "unknown, as not every run has zones to compare".to_owned(),
        }),
    }
}

impl ZoneChange {
    /// Its short name, with its calls where their number is a part of the change.
    pub(crate) fn title(&self) -> String {
        let [before, after] = self.calls.map(f64::round);
        match self.change.basis {
            Basis::PerRun if before != after => {
                format!("{} ({before} → {after} calls)", self.short_name)
            }
            _ => self.short_name.clone(),
        }
    }
}
