//! Which metric sets measure which rules.

use std::sync::Arc;

use oascope_metrics::{Catalog, Device, Kind, MetricSet};
use parking_lot::Mutex;

use crate::judge::{ELAPSED, Judge};
use crate::rulebook::INTEL;
use crate::{Error, Settings, Thresholds, device_facts};

/// Binding the rules to every set takes longer than an analysis, and the app asks again as a selection is dragged.
static LATEST: Mutex<Option<Arc<Coverage>>> = Mutex::new(None);

/// The sets that can run on one device's render unit.
pub(crate) struct Coverage {
    device: Device,
    sets: Vec<(Arc<MetricSet>, Judge)>,
}

impl Coverage {
    pub fn of(catalog: &Catalog, device: &Device) -> Result<Arc<Self>, Error> {
        let mut sets = Vec::new();
        // The `Ext` sets, up to a thousand of them, each watch one corner of one unit.
        for header in
            catalog.sets(device.platform)?.iter().filter(|set| !set.symbol.starts_with("Ext"))
        {
            let set = catalog.load(device.platform, &header.symbol)?;
            if !set.format.is_media() && set.blocks_for(Some(device)).is_ok() {
                sets.push(set);
            }
        }
        let mut latest = LATEST.lock();
        latest.take_if(|known| {
            let known_sets = known.sets.iter().map(|(set, _)| Arc::as_ptr(set));
            known.device != *device || known_sets.ne(sets.iter().map(Arc::as_ptr))
        });
        let bind = || {
            let sets = sets.iter().map(|set| (set.clone(), judge_of(device, &[set])));
            Arc::new(Self { device: device.clone(), sets: sets.collect() })
        };
        Ok(latest.get_or_insert_with(bind).clone())
    }

    /// The symbols of the sets that are enough by themselves.
    pub fn sets_for(&self, is_enough: impl Fn(&Judge) -> bool) -> Vec<String> {
        let able = self.sets.iter().filter(|(_, judge)| is_enough(judge));
        able.map(|(set, _)| set.symbol.clone()).collect()
    }

    /// Takes the set that adds the most rules, then the most roles, until none adds a rule.
    fn cover(&self) -> Vec<Arc<MetricSet>> {
        let (mut chosen, mut covered) = (Vec::new(), 0);
        loop {
            let scored = self.sets.iter().map(|(set, _)| {
                let judge = judge_of(&self.device, &[&chosen[..], &[set]].concat());
                let rules = INTEL.rules.iter().filter(|rule| judge.can_measure(rule)).count();
                ((rules, judge.role_count()), set)
            });
            // Reversed, so that the first in the catalogue wins a tie.
            match scored.rev().max_by_key(|(score, _)| *score) {
                Some(((rules, _), set)) if rules > covered => {
                    chosen.push(set);
                    covered = rules;
                }
                _ => return chosen.into_iter().cloned().collect(),
            }
        }
    }
}

/// A few sets that between them measure every rule that can be measured on this device, most useful first.
pub fn sets_to_diagnose(catalog: &Catalog, device: &Device) -> Result<Vec<Arc<MetricSet>>, Error> {
    let sets = Coverage::of(catalog, device)?.cover();
    if sets.is_empty() {
        return Err(Error::NoSets { platform: device.platform.name });
    }
    Ok(sets)
}

fn judge_of(device: &Device, sets: &[&Arc<MetricSet>]) -> Judge {
    let counters = sets.iter().flat_map(|set| &set.counters);
    let counters: Vec<_> = counters
        .filter(|counter| counter.is_available(device))
        .map(|counter| (counter.symbol.clone(), counter.kind))
        .chain([(ELAPSED.to_owned(), Kind::Duration)])
        .collect();
    let variables = device_facts::variables(device);
    Judge::new(&INTEL, &counters, variables, &Settings::default(), Thresholds::Scaled)
}
