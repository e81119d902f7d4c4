//! How a capture's counters are first shown, in the app and in charts alike.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use oascope_capture::{CounterInfo, Origin};
use oascope_metrics::{ROLES, unit_of_group};
use serde::Serialize;
use ts_rs::TS;

/// A set with fewer usual tracks is filled up to this many.
const MIN_TRACKS: usize = 7;

/// What a capture of sensors alone opens with.
const SENSOR_TRACKS: [&[&str]; 6] = [
    &["GpuAwake"],
    &["GpuActualFrequency", "GpuRequestedFrequency"],
    &["GpuPower", "CpuPackagePower"],
    &["GpuTemperature", "CpuPackageTemperature"],
    &["GpuThrottled"],
    &["GpuMemoryUsed"],
];

#[derive(Clone, Debug, Serialize, TS)]
pub struct Presentation {
    /// The symbol that plays each role here.
    #[ts(type = "Partial<Record<CounterRole, string>>")]
    pub roles: BTreeMap<&'static str, &'static str>,
    /// The series colour of each group of counters.
    pub colors: BTreeMap<String, usize>,
    pub usual_tracks: Vec<UsualTrack>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct UsualTrack {
    /// Symbols.
    pub counters: Vec<String>,
    pub stacked: bool,
}

impl Presentation {
    pub fn of(counters: &[CounterInfo]) -> Self {
        let available: Vec<_> = counters.iter().filter(|it| it.unavailable.is_none()).collect();
        let has = |symbol: &&str| available.iter().any(|counter| counter.symbol == *symbol);
        let cast = |role| Some((role, ROLES.symbols_of(role).find(has)?));
        let roles = ROLES.names().into_iter().filter_map(cast).collect();
        let color = |it: &CounterInfo| (it.group.clone(), ROLES.color_of_group(&it.group));
        Self {
            usual_tracks: usual_tracks(&available, &roles),
            colors: counters.iter().map(color).collect(),
            roles,
        }
    }
}

/// The tracks of the roles that a set has, then some of what it is about.
fn usual_tracks(counters: &[&CounterInfo], roles: &BTreeMap<&str, &str>) -> Vec<UsualTrack> {
    let symbol_in = |role: &String| roles.get(role.as_str()).map(|&symbol| symbol.to_owned());
    let mut tracks: Vec<_> = ROLES
        .usual_tracks
        .iter()
        .map(|track| UsualTrack {
            counters: track.roles.iter().filter_map(symbol_in).collect(),
            stacked: track.stacked,
        })
        .filter(|track| !track.counters.is_empty())
        .collect();

    let mut rest = counters.to_vec();
    if counters.iter().any(|it| it.origin == Origin::Measured) {
        rest.retain(|it| it.origin != Origin::Sampled);
    } else {
        let has = |symbol: &&&str| counters.iter().any(|it| it.symbol == **symbol);
        let present = SENSOR_TRACKS.map(|symbols| symbols.iter().filter(has).map(|&it| it.into()));
        let sensors =
            present.map(|symbols| UsualTrack { counters: symbols.collect(), stacked: false });
        tracks.extend(sensors.into_iter().filter(|track| !track.counters.is_empty()));
        rest.retain(|it| !it.group.starts_with("Sensors"));
    }
    rest.retain(|it| !it.describes_row && !ROLES.is_bookkeeping(&it.symbol));
    rest.retain(|it| !tracks.iter().any(|track| track.counters.contains(&it.symbol)));
    if tracks.is_empty() && rest.is_empty() {
        rest = counters.to_vec();
    }
    let mut unit_sizes = HashMap::<&str, usize>::new();
    for counter in &rest {
        *unit_sizes.entry(unit_of_group(&counter.group)).or_default() += 1;
    }
    // A set is about the unit that it has most counters for, and a percentage reads more easily than a count.
    rest.sort_by_key(|it| Reverse((unit_sizes[unit_of_group(&it.group)], it.unit.is_percent())));
    rest.truncate(MIN_TRACKS.saturating_sub(tracks.len()));
    tracks.extend(
        rest.iter().map(|it| UsualTrack { counters: vec![it.symbol.clone()], stacked: false }),
    );
    tracks
}
