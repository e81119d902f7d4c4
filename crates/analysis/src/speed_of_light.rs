//! Each unit's load as a share of the most that it could do.

use oascope_metrics::Unit;
use serde::Serialize;
use ts_rs::TS;

use crate::Analyzer;
use crate::reading::Reading;
use crate::rulebook::UnitEntry;

const MAX_CREDIBLE_SHARE: f64 = 1.02;

#[derive(Clone, Debug, Serialize, TS)]
pub struct UnitLoad {
    pub name: String,
    /// The finding that it gives near its peak, or whose colour it takes.
    pub bottleneck: String,
    /// Of the peak, from 0 to 1, while the GPU was busy. `None` where the peak is unknown.
    pub share: Option<f64>,
    pub value: f64,
    pub peak: Option<f64>,
    pub unit: Unit,
    /// What the value is.
    pub label: String,
    /// Where the peak comes from.
    pub source: String,
    /// The parameter that sets the peak, unless the counter is a share already.
    pub parameter: Option<String>,
    /// The capture's counters that the value comes from.
    pub counters: Vec<String>,
}

/// Its name and its share.
pub fn busiest_unit(units: &[UnitLoad]) -> Option<(&str, f64)> {
    let shares = units.iter().filter_map(|it| Some((&*it.name, it.share?)));
    shares.max_by(|a, b| a.1.total_cmp(&b.1))
}

impl Analyzer<'_> {
    /// The units that were measured, from the arithmetic out to memory and the fixed functions.
    pub(crate) fn speed_of_light(&self, reading: &Reading) -> Vec<UnitLoad> {
        let load = |entry: &UnitEntry| {
            let value = reading.value(&entry.role)?;
            let (peak, source) = match &entry.peak {
                None => (Some(100.0), entry.source.clone()),
                Some(name) => match self.parameter(reading, name) {
                    parameter if parameter.value.is_some() => (parameter.value, parameter.source),
                    // A unit that did nothing needs no peak to be of no interest.
                    _ if value == 0.0 => return None,
                    _ => (None, "unknown for this GPU".to_owned()),
                },
            };
            let role = &self.judge.book.roles[&entry.role];
            let share = peak.map(|peak| value / peak).filter(|share| share.is_finite());
            let source = match share {
                Some(share) if share > MAX_CREDIBLE_SHARE && entry.peak.is_some() => {
                    format!(
                        "too low, so the GPU is another, or a cache serves some of this: {source}"
                    )
                }
                _ => source,
            };
            Some(UnitLoad {
                name: entry.name.clone(),
                bottleneck: entry.bottleneck.clone(),
                share,
                value,
                peak,
                unit: role.unit.clone(),
                label: role.label.clone(),
                source,
                parameter: entry.peak.clone(),
                counters: self.judge.counters_of(&entry.role),
            })
        };
        let units = self.judge.book.units.iter();
        units.filter(|it| self.judge.has_unless(&it.role, &it.unless)).filter_map(load).collect()
    }
}
