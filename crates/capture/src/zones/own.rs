//! Tells which intervals belong to which zones.
//!
//! The GPU counts for all its work at once, so an interval is given to a row of zones only if nothing else ran in it.
//! It is then given whole: a count is never shared out by time. Zones that nest in the row's or enclose them are not
//! other work.
//!
//! ```text
//! zones       ├──────── frame ────────┤
//!             ├─ shadows ─┼─ lighting ─┤
//! intervals   |   1   |   2   |   3   |      shadows has 1, lighting has 3, and the frame has all three
//! ```

use std::ops::Range;

use oascope_metrics::Context;

use super::contexts::ContextOwners;
use super::store::{ROUNDING_NS, Zones};

/// Follows intervals in order of time.
pub struct Sweep<'a, F> {
    zones: &'a Zones,
    contexts: &'a ContextOwners,
    /// Of the present interval.
    context: Context,
    /// The row of the zone at a position, if it has one.
    row_of: F,
    /// The zones still to come, the next one last.
    ahead: Vec<u32>,
    /// Those that overlap the present interval.
    running: Vec<u32>,
    /// The rows that own it, each with those of its zones that no other of them encloses.
    owners: Vec<(u32, u32)>,
}

impl<'a, F: Fn(u32) -> Option<u32>> Sweep<'a, F> {
    /// For intervals within `time_ns`.
    pub fn new(
        zones: &'a Zones,
        contexts: &'a ContextOwners,
        time_ns: Range<u64>,
        row_of: F,
    ) -> Self {
        let mut ahead = Vec::new();
        zones.any_overlapping(time_ns, |at| {
            ahead.push(at);
            false
        });
        ahead.reverse();
        Sweep {
            zones,
            contexts,
            context: Context::Unknown,
            row_of,
            ahead,
            running: Vec::new(),
            owners: Vec::new(),
        }
    }

    /// Each row that owns the next interval, with how much of the row's time lies in it.
    pub fn advance(
        &mut self,
        time_ns: Range<u64>,
        context: Context,
    ) -> impl Iterator<Item = (u32, u64)> {
        let zone = |at: u32| &self.zones.sorted()[at as usize];
        let before = self.running.len();
        let has_begun = |at: &mut u32| zone(*at).start_ns.saturating_add(ROUNDING_NS) < time_ns.end;
        self.running.extend(std::iter::from_fn(|| self.ahead.pop_if(has_begun)));
        let begun = self.running.len();
        self.running.retain(|&at| zone(at).end_ns > time_ns.start.saturating_add(ROUNDING_NS));
        if begun != before || self.running.len() != begun || self.context != context {
            self.context = context;
            self.find_owners();
        }
        let sorted = self.zones.sorted();
        self.owners.chunk_by(|a, b| a.0 == b.0).map(move |row| {
            let zones = row.iter().map(|&(_, at)| &sorted[at as usize]);
            let inside = zones.map(|zone| {
                zone.end_ns.min(time_ns.end).saturating_sub(zone.start_ns.max(time_ns.start))
            });
            (row[0].0, inside.sum())
        })
    }

    fn find_owners(&mut self) {
        let Sweep { zones, contexts, context, row_of, running, owners, .. } = self;
        let mut members: Vec<_> =
            running.iter().filter_map(|&at| Some((row_of(at)?, at))).collect();
        members.sort_unstable();
        owners.clear();
        for row in members.chunk_by(|a, b| a.0 == b.0) {
            let is_other_work = |other: u32| {
                // The zone that encloses another is nearly always the one just before it.
                let (before, after) = row.split_at(row.partition_point(|member| member.1 <= other));
                let near = || before.iter().rev().chain(after).map(|member| member.1);
                let nests =
                    |at| at == other || zones.encloses(at, other) || zones.encloses(other, at);
                near().any(|at| zones.can_disturb(other, at)) && !near().any(nests)
            };
            let process = |at: u32| {
                zones.labels()[zones.sorted()[at as usize].label as usize].process.as_ref()
            };
            let is_preempted =
                row.iter().all(|member| contexts.is_foreign(*context, process(member.1)));
            if !is_preempted && !running.iter().copied().any(is_other_work) {
                let mut outermost = Outermost::default();
                owners.extend(row.iter().filter(|member| outermost.admits(zones, member.1)));
            }
        }
    }
}

/// Picks, from zones given in order, those that nest in none of the earlier ones. Only their time counts.
#[derive(Default)]
pub struct Outermost(Vec<u32>);

impl Outermost {
    pub fn admits(&mut self, zones: &Zones, at: u32) -> bool {
        if zones.are_flat() {
            return true;
        }
        let start_ns = zones.sorted()[at as usize].start_ns;
        self.0.retain(|&open| zones.sorted()[open as usize].end_ns > start_ns);
        let is_outermost = !self.0.iter().any(|&open| zones.encloses(open, at));
        self.0.extend(is_outermost.then_some(at));
        is_outermost
    }
}
