//! Holds zones, and finds those that touch a range of time.
//!
//! Zones are sorted by start, the longer first, so a zone always comes before those that nest in it. Two indexes follow
//! from that order, and are rebuilt from the first zone that a live capture's new ones displace:
//!
//! ```text
//! sorted        A─────────┐  B──┐  C──┐  D────┐    B and C nest in A
//! latest ends   the latest end in each 32 zones, in each 32 of those, and so on: finds what overlaps a range
//! rows          0: A D      1: B C                 no two zones of a row overlap, so a view is a binary search
//! ```

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::ops::Range;
use std::sync::OnceLock;

use super::label::{Process, ZoneKind, ZoneLabel};
use super::short::short_names;
use super::track::{TrackRole, Zone, ZoneList, ZoneName, ZoneTrack};

/// The edges of zones and of intervals are each cut to whole nanoseconds, so this much overlap is none.
pub const ROUNDING_NS: u64 = 2;
const FAN_OUT: usize = 32;
const NAMING_ZONES: usize = 3;
const MAX_DRAWN_ROWS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StoredZone {
    pub start_ns: u64,
    pub end_ns: u64,
    pub label: u32,
    /// It began before the capture did. It is drawn and disturbs others, but has no row, as its length is unknown.
    pub is_cut_off: bool,
}

#[derive(Default)]
pub struct Zones {
    labels: Vec<ZoneLabel>,
    /// For each label.
    owners: Vec<Owner>,
    short_names: OnceLock<Vec<String>>,
    processes: HashMap<Option<Process>, u32>,
    track_numbers: HashMap<(TrackRole, u32, Option<String>), u32>,
    tracks: Vec<PackedTrack>,
    sorted: Vec<StoredZone>,
    latest_ends: Vec<Vec<u64>>,
    /// Each zone was measured by itself, as a table's dispatches are, so none nests in another.
    are_flat: bool,
}

/// A label as small numbers, for the loops that compare zones.
#[derive(Clone, Copy)]
struct Owner {
    track: u32,
    process: u32,
    has_queue: bool,
    is_frame: bool,
    is_cpu: bool,
}

struct PackedTrack {
    track: ZoneTrack,
    /// Positions in `sorted`.
    rows: Vec<Vec<u32>>,
}

impl StoredZone {
    pub fn new(time_ns: Range<u64>, label: u32) -> StoredZone {
        let (start_ns, end_ns) = (time_ns.start, time_ns.end.max(time_ns.start));
        StoredZone { start_ns, end_ns, label, is_cut_off: false }
    }

    /// From times that may precede the capture. `None` if all of it does.
    pub fn from_signed(time_ns: Range<i64>, label: u32) -> Option<StoredZone> {
        (time_ns.end > 0).then(|| StoredZone {
            is_cut_off: time_ns.start < -(ROUNDING_NS as i64),
            ..StoredZone::new(time_ns.start.max(0) as u64..time_ns.end as u64, label)
        })
    }

    pub fn length_ns(&self) -> u64 {
        self.end_ns - self.start_ns
    }

    /// Neither end of the capture cuts it off.
    pub fn is_whole(&self, capture_ns: u64) -> bool {
        !self.is_cut_off && self.end_ns <= capture_ns.saturating_add(ROUNDING_NS)
    }

    pub fn order(&self) -> (u64, Reverse<u64>) {
        (self.start_ns, Reverse(self.end_ns))
    }
}

impl Zones {
    pub fn flat() -> Zones {
        Zones { are_flat: true, ..Zones::default() }
    }

    pub fn are_flat(&self) -> bool {
        self.are_flat
    }

    pub fn labels(&self) -> &[ZoneLabel] {
        &self.labels
    }

    pub fn sorted(&self) -> &[StoredZone] {
        &self.sorted
    }

    pub fn short_name(&self, label: u32) -> &str {
        let names = || short_names(&Vec::from_iter(self.labels.iter().map(|one| &*one.name)));
        &self.short_names.get_or_init(names)[label as usize]
    }

    /// Gives the number that its zones carry.
    pub fn add_label(&mut self, label: ZoneLabel) -> u32 {
        let role = match label.kind {
            ZoneKind::Gap => TrackRole::Gaps,
            ZoneKind::Marker => TrackRole::Markers,
            ZoneKind::Frame => TrackRole::Frames,
            _ => TrackRole::Work,
        };
        let next_process = self.processes.len() as u32;
        let process = *self.processes.entry(label.process.clone()).or_insert(next_process);
        let track =
            *self.track_numbers.entry((role, process, label.queue.clone())).or_insert_with(|| {
                let track = describe_track(role, &label, self.tracks.len());
                self.tracks.push(PackedTrack { track, rows: Vec::new() });
                self.tracks.len() as u32 - 1
            });
        let (has_queue, is_frame) = (label.queue.is_some(), label.kind == ZoneKind::Frame);
        let is_cpu = label.kind == ZoneKind::Cpu;
        self.owners.push(Owner { track, process, has_queue, is_frame, is_cpu });
        self.labels.push(label);
        self.short_names.take();
        self.labels.len() as u32 - 1
    }

    /// Takes zones in any order. Those that tie keep theirs.
    pub fn extend(&mut self, zones: Vec<StoredZone>) {
        let Some(earliest) = zones.iter().map(StoredZone::order).min() else { return };
        let first_moved = self.sorted.partition_point(|zone| zone.order() <= earliest);
        match self.sorted.is_empty() {
            true => self.sorted = zones,
            false => self.sorted.extend(zones),
        }
        self.sorted[first_moved..].sort_by_key(StoredZone::order);
        self.index_ends(first_moved);
        self.pack(first_moved);
    }

    /// The positions of the zones that start in a range.
    pub fn starting_in(&self, time_ns: Range<u64>) -> Range<usize> {
        let before = |ns: u64| self.sorted.partition_point(|zone| zone.start_ns < ns);
        before(time_ns.start)..before(time_ns.end.max(time_ns.start))
    }

    /// Shows `found` the position of each zone that overlaps a range, in order, until it returns true.
    pub fn any_overlapping(&self, time_ns: Range<u64>, mut found: impl FnMut(u32) -> bool) -> bool {
        let candidates = self.starting_in(0..time_ns.end).end;
        self.search(self.latest_ends.len(), 0..FAN_OUT, time_ns.start, candidates, &mut found)
    }

    pub fn encloses(&self, outer: u32, inner: u32) -> bool {
        let [(outer, own), (inner, other)] = [outer, inner].map(|at| self.with_owner(at));
        let share_a_queue = own.track == other.track || !own.has_queue || !other.has_queue;
        // CPU time stands for all that the command did in it.
        (own.is_cpu || other.is_cpu || own.process == other.process && share_a_queue)
            && outer.start_ns <= inner.start_ns
            && inner.end_ns <= outer.end_ns
    }

    /// Whether `other` may have added to counters that are read while `zone` runs, unless the two nest. A frame does
    /// no work itself, but may hold work that has no zones, which must not count for the next frame too. The same
    /// goes for CPU time.
    pub fn can_disturb(&self, other: u32, zone: u32) -> bool {
        let [(_, other), (_, own)] = [other, zone].map(|at| self.with_owner(at));
        if other.is_cpu {
            return own.is_cpu;
        }
        !other.is_frame || own.is_frame && own.process == other.process
    }

    pub fn tracks(&self) -> impl Iterator<Item = ZoneTrack> {
        self.tracks.iter().filter(|packed| !packed.rows.is_empty()).map(|packed| ZoneTrack {
            rows: packed.rows.len().min(MAX_DRAWN_ROWS),
            ..packed.track.clone()
        })
    }

    /// In order of start.
    pub fn of_track(&self, track_id: &str) -> Option<impl Iterator<Item = StoredZone>> {
        let mut positions =
            self.tracks.iter().find(|packed| packed.track.id == track_id)?.rows.concat();
        positions.sort();
        Some(positions.into_iter().map(|at| self.sorted[at as usize]))
    }

    /// The zones of a track that touch a range. Runs of zones within `pixel_ns` are merged; 0 gives each by itself.
    pub fn list(&self, track_id: &str, time_ns: Range<u64>, pixel_ns: u64) -> Option<ZoneList> {
        let rows = &self.tracks.iter().find(|packed| packed.track.id == track_id)?.rows;
        let rows = rows.iter().take(if pixel_ns == 0 { usize::MAX } else { MAX_DRAWN_ROWS });
        let zones = rows.enumerate().flat_map(|(row, positions)| {
            let merged = self.merged(positions, time_ns.clone(), pixel_ns);
            merged.map(move |(zone, label)| (Zone { row, ..zone }, label))
        });
        Some(ZoneList::named(zones, |&number| {
            let label = &self.labels[number as usize];
            ZoneName {
                short_name: self.short_name(number).to_owned(),
                process: label.process.clone(),
                ..ZoneName::new(label.kind, &label.name, &label.name)
            }
        }))
    }

    fn merged(
        &self,
        row: &[u32],
        time_ns: Range<u64>,
        pixel_ns: u64,
    ) -> impl Iterator<Item = (Zone, u32)> {
        let zone = |&at: &u32| &self.sorted[at as usize];
        let is_past =
            |one: &StoredZone| one.end_ns <= time_ns.start && one.start_ns < time_ns.start;
        let row = &row[row.partition_point(|at| is_past(zone(at)))..];
        let mut rest = &row[..row.partition_point(|at| zone(at).start_ns < time_ns.end)];
        let mut count = 1;
        std::iter::from_fn(move || {
            let start_ns = zone(rest.first()?).start_ns;
            let fits = |at: &u32| zone(at).end_ns - start_ns < pixel_ns;
            // A run is usually as long as the last, so the search stays among near zones, which the cache holds.
            let (mut least, mut most) = (count - count / 8, count + count / 8);
            while least > 0 && !rest.get(least - 1).is_some_and(fits) {
                least /= 2;
            }
            while rest.get(most).is_some_and(fits) {
                most *= 2;
            }
            count = (least + rest[least..most.min(rest.len())].partition_point(fits)).max(1);
            let run = rest.split_off(..count)?;
            let end_ns = zone(&run[count - 1]).end_ns;
            // The longest of the last few names the run, so that what takes the time shows most.
            let label = run
                .iter()
                .rev()
                .take(NAMING_ZONES)
                .map(zone)
                .max_by_key(|one| one.length_ns())?
                .label;
            Some((Zone { count: count as u64, ..Zone::during(start_ns..end_ns) }, label))
        })
    }

    fn with_owner(&self, at: u32) -> (&StoredZone, Owner) {
        let zone = &self.sorted[at as usize];
        (zone, self.owners[zone.label as usize])
    }

    /// Level 0 is the zones themselves. Only those before `candidates` start early enough.
    fn search(
        &self,
        level: usize,
        nodes: Range<usize>,
        after_ns: u64,
        candidates: usize,
        found: &mut impl FnMut(u32) -> bool,
    ) -> bool {
        let mut nodes = nodes.start..nodes.end.min(candidates.div_ceil(FAN_OUT.pow(level as u32)));
        nodes.any(|node| match level.checked_sub(1) {
            None => self.sorted[node].end_ns > after_ns && found(node as u32),
            Some(below) => {
                let children = node * FAN_OUT..(node + 1) * FAN_OUT;
                self.latest_ends[below][node] > after_ns
                    && self.search(below, children, after_ns, candidates, found)
            }
        })
    }

    fn index_ends(&mut self, first_moved: usize) {
        let (mut level, mut first, mut count) = (0, first_moved, self.sorted.len());
        while count > FAN_OUT {
            if level == self.latest_ends.len() {
                self.latest_ends.push(Vec::new());
            }
            let (below, above) = self.latest_ends.split_at_mut(level);
            let end_of = |at: usize| below.last().map_or(self.sorted[at].end_ns, |ends| ends[at]);
            first = above[0].len().min(first / FAN_OUT);
            above[0].truncate(first);
            above[0].extend((first..count.div_ceil(FAN_OUT)).map(|node| {
                (node * FAN_OUT..count.min((node + 1) * FAN_OUT)).map(end_of).max().unwrap_or(0)
            }));
            (level, count) = (level + 1, above[0].len());
        }
    }

    /// Puts each zone in the first row of its track that is free, which puts it below those that enclose it.
    fn pack(&mut self, first_moved: usize) {
        let mut packers: Vec<Packer> = Vec::new();
        for PackedTrack { rows, .. } in &mut self.tracks {
            for row in rows.iter_mut() {
                row.truncate(row.partition_point(|&at| (at as usize) < first_moved));
            }
            while rows.pop_if(|row| row.is_empty()).is_some() {}
            let end_ns =
                |row: &Vec<u32>| row.last().map_or(0, |&at| self.sorted[at as usize].end_ns);
            let busy = rows.iter().map(end_ns).zip(0..).map(Reverse).collect();
            packers.push(Packer { busy, free: BinaryHeap::new() });
        }
        for (at, zone) in self.sorted.iter().enumerate().skip(first_moved) {
            let track = self.owners[zone.label as usize].track as usize;
            let (row, rows) = (packers[track].place(zone), &mut self.tracks[track].rows);
            rows.resize(rows.len().max(row + 1), Vec::new());
            rows[row].push(at as u32);
        }
    }
}

struct Packer {
    /// When each row falls free, and its number.
    busy: BinaryHeap<Reverse<(u64, usize)>>,
    free: BinaryHeap<Reverse<usize>>,
}

impl Packer {
    fn place(&mut self, zone: &StoredZone) -> usize {
        while let Some(&Reverse((_, row))) = self.busy.peek().filter(|row| row.0.0 <= zone.start_ns)
        {
            self.busy.pop();
            self.free.push(Reverse(row));
        }
        let row = self.free.pop().map_or(self.busy.len(), |row| row.0);
        self.busy.push(Reverse((zone.end_ns, row)));
        row
    }
}

fn describe_track(role: TrackRole, label: &ZoneLabel, number: usize) -> ZoneTrack {
    let single = ZoneTrack::single(role);
    if label.process.is_none() && label.queue.is_none() {
        return single;
    }
    let usual = if role == TrackRole::Work { "Work" } else { &single.name };
    let what = label.queue.as_deref().unwrap_or(usual);
    ZoneTrack {
        id: format!("{}/{number}", single.id),
        name: label.process.as_ref().map_or(what.to_owned(), |by| format!("{}: {what}", by.name)),
        process: label.process.clone(),
        ..single
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    /// The same zones taken at once, and in batches that overlap in time as a live capture's do.
    fn stores(seed: u64) -> [Zones; 2] {
        let mut random = rand_pcg::Pcg64::seed_from_u64(seed);
        let mut zone = |at: u64| {
            let (start_ns, bits) =
                (at * 50 + random.random_range(0..4000), random.random_range(0..14));
            StoredZone::new(start_ns..start_ns + random.random_range(0..1 << bits), 0)
        };
        let zones: Vec<StoredZone> = (0..3000).map(&mut zone).collect();
        [zones.len(), 17].map(|batch| {
            let mut store = Zones::default();
            store.add_label(ZoneLabel::new(ZoneKind::Kernel, "gemm"));
            zones.chunks(batch).for_each(|batch| store.extend(batch.to_vec()));
            store
        })
    }

    #[test]
    fn overlaps_equal_a_plain_loop() {
        for store in stores(1) {
            for from_ns in (0..170_000).step_by(977) {
                let mut found = Vec::new();
                store.any_overlapping(from_ns..from_ns + 300, |at| {
                    found.push(store.sorted[at as usize]);
                    false
                });
                let mut expected = store.sorted.clone();
                expected.retain(|zone| zone.start_ns < from_ns + 300 && zone.end_ns > from_ns);
                assert_eq!(found, expected);
            }
        }
    }

    #[test]
    fn rows_hold_every_zone_once_and_never_overlap_however_the_zones_arrive() {
        let [at_once, live] = stores(2).map(|store| store.list("work", 0..u64::MAX, 0).unwrap());
        assert_eq!(at_once, live);
        assert_eq!(at_once.zones.len(), 3000);
        assert!(at_once.zones.is_sorted_by(|a, b| a.row < b.row || a.end_ns <= b.start_ns));
    }

    #[test]
    fn merging_loses_no_zone_and_leaves_long_ones_as_they_are() {
        let [store, _] = stores(3);
        let [exact, merged] =
            [0, 500].map(|ns| store.list("work", 20_000..90_000, ns).unwrap().zones);
        assert!(merged.len() < exact.len() * 3 / 4);
        assert_eq!(merged.iter().map(|zone| zone.count).sum::<u64>(), exact.len() as u64);
        let long = |zones: Vec<Zone>| -> Vec<Zone> {
            zones.into_iter().filter(|zone| zone.end_ns - zone.start_ns >= 500).collect()
        };
        assert_eq!(long(merged), long(exact));
    }
}
