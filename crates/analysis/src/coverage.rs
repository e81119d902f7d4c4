//! Which metric sets measure which rules.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use oascope_metrics::{Catalog, Device, Formula, GpuModel, Kind, MetricSet};
use parking_lot::Mutex;

use crate::judge::{ELAPSED, Judge};
use crate::rulebook::{INTEL, Rule};
use crate::{Error, Settings, Thresholds};

/// Binding the rules to every set takes longer than an analysis, and the app asks again as a selection is dragged.
static LATEST: Mutex<Option<Arc<Coverage>>> = Mutex::new(None);

/// The sets that can run on one device's render unit.
pub(crate) struct Coverage {
    device: Device,
    /// How many of `sets`, from the first, watch the GPU as a whole.
    general_count: usize,
    sets: Vec<(Arc<MetricSet>, Judge)>,
    /// By the rule's bottleneck, with no set chosen beforehand.
    combinations: Mutex<HashMap<String, Vec<Arc<MetricSet>>>>,
}

impl Coverage {
    pub fn of(catalog: &Catalog, device: &Device) -> Result<Arc<Self>, Error> {
        let can_run =
            |set: &MetricSet| !set.format.is_media() && set.blocks_for(Some(device)).is_ok();
        // The `Ext` sets, up to a thousand of them, each watch one corner of one unit.
        let (corners, general): (Vec<_>, Vec<_>) =
            catalog.sets(device.platform)?.into_iter().partition(|it| it.symbol.starts_with("Ext"));
        let sets = general.iter().map(|header| catalog.load(device.platform, &header.symbol));
        let mut sets: Vec<_> = sets.collect::<Result<_, _>>()?;
        sets.retain(|set| can_run(set));

        let mut latest = LATEST.lock();
        let is_current = |known: &&Arc<Coverage>| {
            let known_sets = known.sets[..known.general_count].iter().map(|it| Arc::as_ptr(&it.0));
            known.device == *device && known_sets.eq(sets.iter().map(Arc::as_ptr))
        };
        if let Some(known) = latest.as_ref().filter(is_current) {
            return Ok(known.clone());
        }
        let general_count = sets.len();
        for family in unit_families().into_iter().filter(|_| !corners.is_empty()) {
            let set = catalog.first_set_measuring(device, &family)?;
            sets.extend(
                set.filter(|set| can_run(set) && !sets.iter().any(|it| Arc::ptr_eq(it, set))),
            );
        }
        let sets = sets.iter().map(|set| (set.clone(), judge_of(device, &[set]))).collect();
        let combinations = Mutex::default();
        let coverage = Self { device: device.clone(), general_count, sets, combinations };
        Ok(latest.insert(Arc::new(coverage)).clone())
    }

    /// The symbols of the sets that are enough by themselves.
    pub fn sets_for(&self, is_enough: impl Fn(&Judge) -> bool) -> Vec<String> {
        let able = self.sets.iter().filter(|(_, judge)| is_enough(judge));
        able.map(|(set, _)| set.symbol.clone()).collect()
    }

    /// Sets that measure a rule between them, none of which can be spared. Those of `chosen` are preferred.
    pub fn sets_together_for(
        &self,
        rule: &Rule,
        chosen: &[&Arc<MetricSet>],
    ) -> Vec<Arc<MetricSet>> {
        let search = || {
            let is_enough = |sets: &[_]| judge_of(&self.device, sets).can_measure(rule);
            let mut sets: Vec<_> = self.sets.iter().map(|(set, _)| set).collect();
            sets.sort_by_key(|set| !chosen.iter().any(|it| Arc::ptr_eq(it, set)));
            if !is_enough(&sets) {
                return Vec::new();
            }
            // The shortest start of the list that is enough must hold its last set, so each round finds one.
            let mut needed = Vec::new();
            while !is_enough(&needed) {
                let lengths = Vec::from_iter(1..=sets.len());
                let last =
                    lengths.partition_point(|&it| !is_enough(&[&needed, &sets[..it]].concat()));
                needed.push(sets[last]);
                sets.truncate(last);
            }
            needed.into_iter().rev().cloned().collect()
        };
        match chosen {
            [] => self
                .combinations
                .lock()
                .entry(rule.bottleneck.clone())
                .or_insert_with(search)
                .clone(),
            _ => search(),
        }
    }

    /// Takes the set that adds the most rules, then the most roles, until none adds a rule. Then come the rules that
    /// need several at once.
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
                _ => break,
            }
        }
        let mut chosen: Vec<_> = chosen.into_iter().cloned().collect();
        for rule in &INTEL.rules {
            let so_far = Vec::from_iter(&chosen);
            if !so_far.is_empty() && !judge_of(&self.device, &so_far).can_measure(rule) {
                let mut more = self.sets_together_for(rule, &so_far);
                more.retain(|set| !chosen.iter().any(|it| Arc::ptr_eq(it, set)));
                chosen.extend(more);
            }
        }
        chosen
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

/// How the symbols start of the counters that roles read for each bank, core or slice.
fn unit_families() -> BTreeSet<String> {
    let formulas = INTEL.roles.values().map(|role| Formula::new("", &role.formula));
    let names = formulas.flat_map(|formula| formula.names().unwrap_or_default());
    let starts = names.filter_map(|name| Some(name.split_once('#')?.0.to_owned()));
    starts.filter(|start| start.contains('_')).collect()
}

fn judge_of(device: &Device, sets: &[&Arc<MetricSet>]) -> Judge {
    let counters = sets.iter().flat_map(|set| &set.counters);
    let counters: Vec<_> = counters
        .filter(|counter| counter.is_available(device))
        .map(|counter| (counter.symbol.clone(), counter.kind))
        .chain([(ELAPSED.to_owned(), Kind::Duration)])
        .collect();
    let variables = GpuModel::of(device).constants;
    Judge::new(&INTEL, &counters, variables, &Settings::default(), Thresholds::Scaled)
}
