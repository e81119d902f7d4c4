//! Finds the zones of a trace that a capture has already, as when a layer and a tracer both saw a kernel.
//!
//! Tools name a kernel differently, so only its process, kind and time can tell.

use std::collections::HashMap;

use crate::zones::{StoredZone, ZoneLabel, Zones};

/// Two tools' times for one brief kernel need not overlap.
const SLACK_NS: u64 = 100_000;

/// Gives how many it removed from `new`, whose labels are `labels`.
pub fn remove_repeats(new: &mut Vec<StoredZone>, labels: &[ZoneLabel], known: &Zones) -> usize {
    let pid = |label: &ZoneLabel| label.process.as_ref().map(|process| process.pid);
    let has_twin = |zone: &StoredZone| {
        let label = &labels[zone.label as usize];
        let near = zone.start_ns.saturating_sub(SLACK_NS)..zone.end_ns.saturating_add(SLACK_NS);
        known.any_overlapping(near, |at| {
            let old = &known.labels()[known.sorted()[at as usize].label as usize];
            old.kind == label.kind && pid(label).is_none_or(|new| pid(old) == Some(new))
        })
    };
    let twinned: Vec<bool> = new.iter().map(has_twin).collect();
    if !twinned.contains(&true) {
        return 0;
    }

    // A first launch can be misplaced by more than the slack, so a queue goes whole if most of it has twins.
    let group = |zone: &StoredZone| {
        let label = &labels[zone.label as usize];
        (pid(label), label.kind, label.queue.as_deref())
    };
    let mut leads = HashMap::new();
    for (zone, &has_twin) in new.iter().zip(&twinned) {
        *leads.entry(group(zone)).or_insert(0_i64) += if has_twin { 1 } else { -1 };
    }
    let (count, mut twinned) = (new.len(), twinned.into_iter());
    new.retain(|zone| twinned.next() == Some(false) && leads[&group(zone)] <= 0);
    count - new.len()
}
