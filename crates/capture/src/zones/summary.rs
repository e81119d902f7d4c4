//! Sorts zones into rows, and counts them exactly.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;

use serde::Serialize;
use ts_rs::TS;

use super::label::{Process, ZoneKind, ZoneLabel};
use super::own::Outermost;
use super::store::{StoredZone, Zones};
use crate::window::ZoneGrouping;

const NO_ROW: u32 = u32::MAX;

/// The zones of one row. What differs between them is `None`.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ZoneSummary {
    pub kind: Option<ZoneKind>,
    pub name: Option<String>,
    pub short_name: Option<String>,
    pub process: Option<Process>,
    pub count: u64,
    /// A zone that nests in another of the row adds none. `None` in a table that does not say how long its rows took.
    pub time_ns: Option<u64>,
    /// The part of that time, from 0 to 1, which lies in intervals where no other work ran.
    pub own_share: f64,
    pub longest: TimeRange,
    /// Its zones are statistics of several calls each, so the longest call is unknown.
    pub is_aggregate: bool,
}

impl ZoneSummary {
    /// In all, on average and at the longest.
    pub fn times_ns(&self) -> [Option<u64>; 3] {
        let longest_ns = self.longest.end_ns - self.longest.start_ns;
        let times = self.time_ns.map(|time_ns| [time_ns, time_ns / self.count.max(1), longest_ns]);
        let [all, mean, longest] = std::array::from_fn(|at| times.map(|times| times[at]));
        [all, mean, longest.filter(|_| !self.is_aggregate)]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
pub struct TimeRange {
    pub start_ns: u64,
    pub end_ns: u64,
}

pub struct ZoneRows<'a> {
    zones: &'a Zones,
    positions: Range<usize>,
    /// For each of `positions`.
    row_numbers: Vec<u32>,
    rows: Vec<Tally>,
}

#[derive(Clone, Copy)]
struct Tally {
    first: StoredZone,
    longest: StoredZone,
    end_ns: u64,
    count: u64,
    time_ns: u64,
    mixes_kinds: bool,
    mixes_names: bool,
}

impl<'a> ZoneRows<'a> {
    /// Of the zones that start in `time_ns` and whose label is `chosen`. One that outlasts the capture has no row.
    pub fn new(
        zones: &'a Zones,
        time_ns: Range<u64>,
        capture_ns: u64,
        chosen: &[bool],
        by: ZoneGrouping,
    ) -> Self {
        let positions = zones.starting_in(time_ns);
        let (label_keys, key_count) = label_keys(zones.labels(), by);
        let mut open: Vec<(u32, Outermost)> = Vec::new();
        open.resize_with(key_count, || (NO_ROW, Outermost::default()));
        let mut rows: Vec<Tally> = Vec::new();
        let row_numbers = positions.clone().map(|at| {
            let zone = zones.sorted()[at];
            let label = &zones.labels()[zone.label as usize];
            let is_wanted = by != ZoneGrouping::Frame || label.kind == ZoneKind::Frame;
            let has_owner = by != ZoneGrouping::Process || label.process.is_some();
            let is_whole = zone.is_whole(capture_ns);
            if !is_whole || !chosen[zone.label as usize] || !is_wanted || !has_owner {
                return NO_ROW;
            }
            let Some(&key) = label_keys.get(zone.label as usize) else {
                rows.push(Tally::of(zone));
                return rows.len() as u32 - 1;
            };
            let (row, outermost) = &mut open[key];
            let is_outermost = outermost.admits(zones, at as u32);
            match rows.get_mut(*row as usize) {
                Some(tally) => tally.add(zone, is_outermost, zones.labels()),
                None => {
                    *row = rows.len() as u32;
                    rows.push(Tally::of(zone));
                }
            }
            *row
        });
        let row_numbers = row_numbers.collect();
        let mut all = ZoneRows { zones, positions, row_numbers, rows };
        if key_count > 0 {
            all.keep_longest(usize::MAX);
        }
        all
    }

    /// Keeps the rows with the most time, most first.
    pub fn keep_longest(&mut self, count: usize) {
        let rank = |&row: &usize| (Reverse(self.rows[row].time_ns), row);
        let mut order: Vec<usize> = (0..self.rows.len()).collect();
        if count < order.len() {
            order.select_nth_unstable_by_key(count, rank);
            order.truncate(count);
        }
        order.sort_unstable_by_key(rank);
        let mut renumbered = vec![NO_ROW; self.rows.len()];
        order.iter().zip(0..).for_each(|(&old, new)| renumbered[old] = new);
        for row in self.row_numbers.iter_mut().filter(|row| **row != NO_ROW) {
            *row = renumbered[*row as usize];
        }
        self.rows = order.into_iter().map(|row| self.rows[row]).collect();
    }

    pub fn count(&self) -> usize {
        self.rows.len()
    }

    /// The row of the zone at a position, counted from the first of `rows`, if it is among them.
    pub fn row_of(&self, at: u32, rows: &Range<usize>) -> Option<u32> {
        let row = *self.row_numbers.get((at as usize).checked_sub(self.positions.start)?)? as usize;
        rows.contains(&row).then(|| (row - rows.start) as u32)
    }

    /// From the first start in some rows to their last end.
    pub fn extent_ns(&self, rows: Range<usize>) -> Range<u64> {
        let tallies = self.rows[rows].iter();
        let start_ns = tallies.clone().map(|tally| tally.first.start_ns).min().unwrap_or(0);
        start_ns..tallies.map(|tally| tally.end_ns).max().unwrap_or(0)
    }

    pub fn summary(&self, row: usize, own_ns: u64) -> ZoneSummary {
        let tally = &self.rows[row];
        let label = &self.zones.labels()[tally.first.label as usize];
        let share = (own_ns as f64 / tally.time_ns.max(1) as f64).min(1.0);
        let named = |name: &str| (!tally.mixes_names).then(|| name.to_owned());
        ZoneSummary {
            kind: (!tally.mixes_kinds).then_some(label.kind),
            name: named(&label.name),
            short_name: named(self.zones.short_name(tally.first.label)),
            process: label.process.clone(),
            count: tally.count,
            time_ns: Some(tally.time_ns),
            own_share: if self.zones.are_flat() { 1.0 } else { share },
            longest: TimeRange { start_ns: tally.longest.start_ns, end_ns: tally.longest.end_ns },
            is_aggregate: false,
        }
    }
}

impl Tally {
    fn of(zone: StoredZone) -> Tally {
        Tally {
            first: zone,
            longest: zone,
            end_ns: zone.end_ns,
            count: 1,
            time_ns: zone.length_ns(),
            mixes_kinds: false,
            mixes_names: false,
        }
    }

    fn add(&mut self, zone: StoredZone, is_outermost: bool, labels: &[ZoneLabel]) {
        self.count += 1;
        self.end_ns = self.end_ns.max(zone.end_ns);
        if is_outermost {
            self.time_ns = self.time_ns.saturating_add(zone.length_ns());
        }
        if zone.length_ns() > self.longest.length_ns() {
            self.longest = zone;
        }
        if zone.label != self.first.label {
            let [first, this] = [self.first, zone].map(|zone| &labels[zone.label as usize]);
            self.mixes_kinds |= this.kind != first.kind;
            self.mixes_names |= this.name != first.name;
        }
    }
}

/// For each label, a number that the labels of one row share, and how many there are. None where each zone is a row.
fn label_keys(labels: &[ZoneLabel], by: ZoneGrouping) -> (Vec<usize>, usize) {
    let mut numbers = HashMap::new();
    let keys = labels.iter().filter_map(|label| {
        let name = match by {
            ZoneGrouping::Zone | ZoneGrouping::Frame => return None,
            ZoneGrouping::Name => Some((label.kind, &label.name)),
            ZoneGrouping::Process => None,
        };
        let next = numbers.len();
        Some(*numbers.entry((name, &label.process)).or_insert(next))
    });
    (keys.collect(), numbers.len())
}
