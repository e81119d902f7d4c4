//! Which metric sets a plan comes to, and what to know about them before recording.

use std::sync::Arc;

use oascope_device::{mixed_units, no_sets};
use oascope_metrics::{
    Catalog, Device, MetricSet, MetricsError, Platform, ReportFormat, fewest_sets, format_duration,
    listing,
};
use oascope_problem::{Curable, Cure, Problem};

use crate::{Error, Plan};

const USUAL_SET: &str = "RenderBasic";
const MAX_NAMED: usize = 8;
/// Assumed where sysfs does not tell. No Intel GPU runs faster.
const MAX_FREQUENCY_HZ: u64 = 3_000_000_000;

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
    if !plan.counters.is_empty() {
        sets = holding(&plan.counters, sets, &catalog.load_all(platform)?)?;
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

/// A delta absorbs one wrap, but a counter that runs through its whole range between two reports reads too low.
pub(crate) fn wrap_warning(format: ReportFormat, device: &Device, exponent: u32) -> Option<String> {
    let clock_hz = device.max_frequency_hz.unwrap_or(MAX_FREQUENCY_HZ) as f64;
    let eu_hz = clock_hz * device.variable("EuCoresTotalCount")? as f64;
    // The 40-bit counters sum over all EUs, and so do Haswell's 32-bit ones. The others follow the clock.
    let wrap_s = |bits: u32| {
        2f64.powi(bits as i32)
            / if bits == 32 && format != ReportFormat::A45 { clock_hz } else { eu_hz }
    };
    let wrap_ns = (format.slot_bits().skip(1).map(wrap_s).reduce(f64::min)? * 1e9) as u64;
    if device.period_ns(exponent) < wrap_ns {
        return None;
    }
    let safe = (0..exponent).rfind(|&shorter| device.period_ns(shorter) <= wrap_ns / 2)?;
    Some(format!(
        "a busy counter of this GPU runs through its range in {}, so at a period of {} it can wrap twice unseen and read too low. A period of {} is safe",
        format_duration(wrap_ns),
        format_duration(device.period_ns(exponent)),
        format_duration(device.period_ns(safe)),
    ))
}

#[cfg(test)]
mod tests {
    use oascope_metrics::Topology;

    use super::*;

    fn warning(platform: &str, topology: Topology, period_ms: u64) -> Option<String> {
        let mut device = Device::new(Platform::named(platform).unwrap(), 0, 12_500_000, topology);
        device.max_frequency_hz = Some(1_300_000_000);
        wrap_warning(
            device.platform.render_format(),
            &device,
            device.exponent_for(period_ms * 1_000_000),
        )
    }

    #[test]
    fn haswell_wraps_in_a_twelfth_of_a_second() {
        let gt3 = Topology::from_slices(&[0b11, 0b11], 10);
        assert_eq!(warning("hsw", gt3.clone(), 40), None);
        let message = warning("hsw", gt3, 100).unwrap();
        assert!(message.contains("range in 82.6") && message.contains("of 20.97"), "{message}");
    }

    #[test]
    fn counters_of_64_bits_never_wrap_in_a_period() {
        assert_eq!(warning("ptl", Topology::from_masks(0xfff, 8), 300_000), None);
    }
}
