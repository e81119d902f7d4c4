//! Tells whose each hardware context is, from where zones begin and end.
//!
//! A timestamp of a process's work proves that its context ran then. The middle of a zone proves nothing, since
//! another process may have preempted it.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use oascope_metrics::Context;

use super::label::{Process, ZoneKind};
use super::store::Zones;

/// How far the clocks of zones and reports may disagree.
const CLOCK_ERROR_NS: u64 = 10_000;
/// Fewer spans could hold a zone's edge, or lack one, by chance.
const MIN_SPANS: u32 = 4;
/// A process that claims less of a context's spans did so by chance.
const STRAY_SHARE: f64 = 0.1;

#[derive(Default)]
pub struct ContextOwners {
    owners: HashMap<u32, Process>,
    /// For each process that has a context, those that are shown not to be its own.
    foreign: HashMap<Process, HashSet<u32>>,
}

impl ContextOwners {
    /// From any of the capture's spans, each with its context's id.
    pub fn prove(zones: &Zones, spans: &[(u32, Range<u64>)]) -> ContextOwners {
        let mut tallies: HashMap<u32, (u32, HashMap<&Process, u32>)> = HashMap::new();
        for (id, span_ns) in spans {
            let mut claimants = HashSet::new();
            zones.any_overlapping(span_ns.clone(), |at| {
                let zone = zones.sorted()[at as usize];
                let (label, margin_ns) = (
                    &zones.labels()[zone.label as usize],
                    CLOCK_ERROR_NS.min(zone.length_ns() / 2),
                );
                let has_edge = [zone.start_ns + margin_ns, zone.end_ns - margin_ns]
                    .iter()
                    .any(|ns| span_ns.contains(ns));
                let is_gpu_work =
                    matches!(label.kind, ZoneKind::Pass | ZoneKind::Kernel | ZoneKind::Copy);
                claimants.extend(label.process.as_ref().filter(|_| has_edge && is_gpu_work));
                false
            });
            let (count, claims) = tallies.entry(*id).or_default();
            *count += 1;
            claimants.into_iter().for_each(|process| *claims.entry(process).or_default() += 1);
        }
        tallies.retain(|_, (count, _)| *count >= MIN_SPANS);
        let mut owners = HashMap::new();
        for (id, (count, claims)) in &mut tallies {
            claims.retain(|_, claimed| f64::from(*claimed) >= STRAY_SHARE * f64::from(*count));
            let only = claims
                .iter()
                .next()
                .filter(|(_, claimed)| claims.len() == 1 && **claimed * 2 > *count);
            owners.extend(only.map(|(&process, _)| (*id, process.clone())));
        }
        let foreign = owners.values().map(|process| {
            let unclaimed = tallies.iter().filter(|(_, (_, claims))| !claims.contains_key(process));
            (process.clone(), unclaimed.map(|(id, _)| *id).collect())
        });
        ContextOwners { foreign: foreign.collect(), owners }
    }

    pub fn owner(&self, context: Context) -> Option<&Process> {
        let Context::Id(id) = context else { return None };
        self.owners.get(&id)
    }

    /// Work in such a context is other work, although it has no zones.
    pub fn is_foreign(&self, context: Context, process: Option<&Process>) -> bool {
        let foreign = process.and_then(|process| self.foreign.get(process));
        matches!(context, Context::Id(id) if foreign.is_some_and(|ids| ids.contains(&id)))
    }
}
