//! Which metric sets a plan comes to, and what to know about them before recording.

use std::sync::Arc;
use std::time::Duration;

use oascope_device::{mixed_units, no_sets};
use oascope_metrics::{
    Catalog, Device, MetricSet, MetricsError, Platform, ReportFormat, fewest_sets, format_duration,
    listing, longest_safe_interval_ticks,
};
use oascope_problem::{Curable, Cure, Problem};

use crate::samplers::is_sensor;
use crate::{Error, Plan};

const USUAL_SET: &str = "RenderBasic";
const MAX_NAMED: usize = 8;

/// Never empty, and all of one report format.
pub(crate) fn choose(
    plan: &Plan,
    platform: &'static Platform,
    catalog: &Catalog,
) -> Result<Vec<Arc<MetricSet>>, Error> {
    let mut sets: Vec<Arc<MetricSet>> = Vec::new();
    for name in &plan.sets {
        let set = catalog
            .load(platform, name)
            .map_err(|error| with_hint(error, name, platform, catalog))?;
        if sets.iter().all(|other| other.symbol != set.symbol) {
            sets.push(set);
        }
    }
    // Sensors come with any set.
    let counters: Vec<_> = plan.counters.iter().filter(|it| !is_sensor(it)).cloned().collect();
    if !counters.is_empty() {
        sets = holding(&counters, sets, &catalog.load_all(platform)?)?;
    }
    if sets.is_empty() {
        let listed = catalog.sets(platform)?;
        let usual = listed.iter().find(|set| set.symbol == USUAL_SET).or(listed.first());
        sets.push(catalog.load(platform, &usual.ok_or_else(|| no_sets(platform.name))?.symbol)?);
    }
    match sets.iter().find(|set| set.format != sets[0].format) {
        Some(other) => Err(mixed_units(&sets[0], other).into()),
        None => Ok(sets),
    }
}

/// The sets that were named, if they hold the counters; with none named, the fewest that do.
fn holding(
    counters: &[String],
    named: Vec<Arc<MetricSet>>,
    all: &[Arc<MetricSet>],
) -> Result<Vec<Arc<MetricSet>>, Error> {
    // A media set also has a clock and a time, but it is wanted only for what no other set has.
    let render: Vec<_> = all.iter().filter(|set| !set.format.is_media()).cloned().collect();
    let fewest = fewest_sets(&render, counters).or_else(|_| fewest_sets(all, counters))?;
    if named.is_empty() {
        return Ok(fewest);
    }
    match counters.iter().find(|counter| holders(counter, &named).is_none()) {
        Some(counter) => Err(Problem::failed(format!("the chosen sets have no counter {counter}"))
            .advise(format!(
                "It is in {}. Name no set to have them chosen for you.",
                holders(counter, all).unwrap_or_default()
            ))
            .into()),
        None => Ok(named),
    }
}

fn holders(counter: &str, sets: &[Arc<MetricSet>]) -> Option<String> {
    let holders = sets.iter().filter(|set| set.counter(counter).is_some());
    listing(holders.map(|set| set.symbol.as_str()), MAX_NAMED)
}

/// An unknown set's name may be that of a counter, or of another chip's set.
fn with_hint(
    error: MetricsError,
    name: &str,
    platform: &'static Platform,
    catalog: &Catalog,
) -> Error {
    if !matches!(error, MetricsError::UnknownSet { .. }) {
        return error.into();
    }
    if let Some(sets) = catalog.load_all(platform).ok().and_then(|all| holders(name, &all)) {
        return Problem::failed(format!("{name} is a counter, not a set"))
            .advise(format!("It is in {sets}. Or ask for it as a counter."))
            .into();
    }
    let has_it = |other: &&Platform| {
        catalog
            .sets(other)
            .is_ok_and(|sets| sets.iter().any(|set| set.symbol.eq_ignore_ascii_case(name)))
    };
    let others = catalog.platforms().into_iter().filter(has_it);
    match listing(others.map(|other| other.name), MAX_NAMED) {
        Some(others) => error
            .problem()
            .advise(format!("A set of that name exists for {others}."))
            .cure(Cure::ListSets { platform: platform.name.to_owned() })
            .into(),
        None => error.into(),
    }
}

/// Counters that were asked for by name, but whose units this chip lacks.
pub(crate) fn fused_off_warnings(
    plan: &Plan,
    sets: &[Arc<MetricSet>],
    device: &Device,
) -> Vec<String> {
    let measurable = |name: &str| {
        sets.iter().filter_map(|set| set.counter(name)).any(|counter| counter.is_available(device))
    };
    let absent = plan.counters.iter().filter(|name| !measurable(name));
    absent
        .map(|name| format!("{name} cannot be sampled on this chip, which lacks its unit"))
        .collect()
}

/// The exponent of the period that is nearest to the one wanted, and a warning if safety made it shorter.
pub(crate) fn safe_exponent(
    device: &Device,
    format: ReportFormat,
    wanted: Duration,
) -> (u32, Option<String>) {
    let wanted_ns = u64::try_from(wanted.as_nanos()).unwrap_or(u64::MAX);
    let nearest = device.exponent_for(wanted_ns);
    let longest_ticks = longest_safe_interval_ticks(device, format);
    // A report that the hardware skips doubles an interval, which should still have a value.
    let safe = (0..=nearest).rfind(|exponent| 4u64 << exponent <= longest_ticks).unwrap_or(0);
    let warning = (safe < nearest).then(|| {
        format!(
            "a counter of this GPU could wrap unseen in {}, so oascope samples every {} and not every {}",
            format_duration(device.ticks_to_ns(longest_ticks)),
            format_duration(device.period_ns(safe)),
            format_duration(wanted_ns),
        )
    });
    (safe, warning)
}
