//! The frames, passes and kernels of one run, and how long they took.

use std::collections::{HashMap, HashSet};

use oascope_capture::{
    Grouping, Process, Query, TimeRange, TrackRole, ZoneGrouping, ZoneKind, ZoneTrack,
};

use crate::estimate::{Estimate, FINEST_BLOCKS, MIN_BLOCKS, Noise};
use crate::launch_shape::without_launch_shape;
use crate::{CompareError, Run};

/// A kind, and a name without its launch shape.
pub(crate) type ZoneKey = (ZoneKind, String);

pub(crate) struct RunTimes {
    /// The profiled program's. A filter on zones keeps them, to count by.
    pub frames: Vec<TimeRange>,
    pub hitches: usize,
    /// The mean frame time of a log that has frame rates and no frames.
    pub logged_frame_ns: Option<Estimate>,
    pub zones: HashMap<ZoneKey, Vec<Launches>>,
    /// Some zones are left out as another program's.
    pub has_bystanders: bool,
}

/// The zones of one whole name, which are alike enough to tell how much one varies.
pub(crate) struct Launches {
    pub name: String,
    /// More than there are zones, in a table of statistics.
    pub calls: u64,
    starts_ns: Vec<u64>,
    lengths_ns: Vec<f64>,
}

type ByName = HashMap<(ZoneKind, String), Launches>;

impl RunTimes {
    pub fn of(run: &Run) -> Result<RunTimes, CompareError> {
        let (capture, window) = (run.capture, &run.window);
        let mut times = RunTimes {
            frames: Vec::new(),
            hitches: 0,
            logged_frame_ns: logged_frame_ns(run)?,
            zones: HashMap::new(),
            has_bystanders: false,
        };
        let by_name = if capture.info().table.is_some() {
            dispatches(run)?
        } else {
            let mut tracks = capture.zone_tracks()?;
            tracks.retain(|track| matches!(track.role, TrackRole::Frames | TrackRole::Work));
            let is_program = |process: &Process| capture.info().is_profiled(process);
            // A launcher has no zones of its own, and then all are its children's.
            if tracks.iter().any(|track| track.process.as_ref().is_some_and(is_program)) {
                let all = tracks.len();
                tracks.retain(|track| track.process.as_ref().is_none_or(is_program));
                times.has_bystanders = tracks.len() < all;
            }
            if let Some(context) = window.context {
                let owner = capture.context_owner(context);
                tracks.retain(|track| owner.is_some() && track.process.as_ref() == owner);
            }
            let frames = capture.frames(window)?;
            let own = frames.iter().find(|it| tracks.iter().any(|track| track.id == it.track().id));
            times.frames = own.map_or(Vec::new(), |frames| frames.chosen().to_vec());
            times.hitches = own.map_or(0, |frames| frames.statistics().hitches.len());
            work(run, &tracks)?
        };
        let mut by_name = Vec::from_iter(by_name);
        // Sums of floats depend on their order.
        by_name.sort_by(|a, b| a.0.1.cmp(&b.0.1));
        for ((kind, name), launches) in by_name {
            times.zones.entry((kind, without_launch_shape(&name))).or_default().push(launches);
        }
        Ok(times)
    }

    pub fn of_kind(&self, kind: ZoneKind) -> Vec<&Launches> {
        let mut found: Vec<&Launches> =
            self.zones.iter().filter(|(key, _)| key.0 == kind).flat_map(|(_, all)| all).collect();
        found.sort_by_key(|launches| &launches.name);
        found
    }

    pub fn of_zone(&self, key: &ZoneKey) -> Vec<&Launches> {
        self.zones.get(key).into_iter().flatten().collect()
    }

    pub fn mean_frame_ns(&self) -> Option<Estimate> {
        let of_frames = || Estimate::mean_of(&self.frame_lengths_ns());
        (!self.frames.is_empty()).then(of_frames).or(self.logged_frame_ns)
    }

    fn frame_lengths_ns(&self) -> Vec<f64> {
        self.frames.iter().map(|frame| (frame.end_ns - frame.start_ns) as f64).collect()
    }

    /// The shortest length that so many percent of the frames keep to. Its spread is that between eighths of the run,
    /// each of which must have frames on both sides of it.
    pub fn frame_percentile_ns(&self, percent: f64) -> Estimate {
        let of = |lengths_ns: &[f64]| {
            let rank = (lengths_ns.len() as f64 * percent / 100.0).ceil() as usize;
            *lengths_ns.to_vec().select_nth_unstable_by(rank.max(1) - 1, f64::total_cmp).1
        };
        let lengths_ns = self.frame_lengths_ns();
        let in_a_block = lengths_ns.len() / MIN_BLOCKS;
        let noise = (in_a_block as f64 * percent.min(100.0 - percent) >= 100.0).then(|| {
            Estimate::across_runs(&Vec::from_iter(lengths_ns.chunks_exact(in_a_block).map(of)))
                .noise
        });
        Estimate { value: of(&lengths_ns), noise: noise.flatten() }
    }

    /// The time that some zones take of a frame. There must be frames.
    pub fn per_frame_ns(&self, zones: &[&Launches]) -> Estimate {
        let (frames, count) = (&self.frames, self.frames.len().min(FINEST_BLOCKS));
        let edge = |block: usize| block * frames.len() / count;
        let mut blocks: Vec<_> =
            (0..count).map(|at| (0.0, (edge(at + 1) - edge(at)) as f64)).collect();
        let starts_ns: Vec<u64> = (0..count).map(|at| frames[edge(at)].start_ns).collect();
        let whole_frames = starts_ns[0]..frames[frames.len() - 1].end_ns;
        for (start_ns, length_ns) in
            zones.iter().flat_map(|it| it.starts_ns.iter().zip(&it.lengths_ns))
        {
            if whole_frames.contains(start_ns) {
                blocks[starts_ns.partition_point(|ns| ns <= start_ns) - 1].0 += length_ns;
            }
        }
        Estimate::ratio_of(&blocks)
    }
}

impl Launches {
    fn new(name: &str) -> Launches {
        Launches { name: name.to_owned(), calls: 0, starts_ns: Vec::new(), lengths_ns: Vec::new() }
    }

    fn add(&mut self, start_ns: u64, length_ns: u64, calls: u64) {
        self.calls += calls;
        self.starts_ns.push(start_ns);
        self.lengths_ns.push(length_ns as f64);
    }

    pub fn time_ns(&self) -> f64 {
        self.lengths_ns.iter().sum()
    }

    fn noise(&self) -> Option<Noise> {
        let lengths_ns = &self.lengths_ns;
        let mean =
            if lengths_ns.len() < MIN_BLOCKS { Estimate::across_runs } else { Estimate::mean_of };
        mean(lengths_ns).scaled(lengths_ns.len() as f64).noise
    }
}

/// The time of some zones in all. That a long kernel differs from a short one is no noise, so each name has its own
/// spread. One that ran once is taken to vary as the others do, while they have most of the time.
pub(crate) fn total_ns(zones: &[&Launches]) -> Estimate {
    let value = zones.iter().fold(0.0, |sum, it| sum + it.time_ns());
    let (mut variance, mut shakiness, mut per_call) = (0.0, 0.0, 0.0);
    let (mut repeated_ns, mut repeated_squares, mut single_squares) = (0.0, 0.0, 0.0);
    for launches in zones {
        let time_ns = launches.time_ns();
        let Some(noise) = launches.noise() else {
            single_squares += time_ns.powi(2);
            continue;
        };
        variance += noise.variance;
        shakiness += noise.variance.powi(2) / noise.degrees_of_freedom;
        per_call += noise.variance * launches.lengths_ns.len() as f64;
        repeated_ns += time_ns;
        repeated_squares += time_ns.powi(2);
    }
    let borrowed =
        if repeated_ns > 0.0 { single_squares * per_call / repeated_squares } else { 0.0 };
    let repeats: usize = zones.iter().map(|it| it.lengths_ns.len() - 1).sum();
    // Welch and Satterthwaite's. With no spread at all it is not a number, and `min` gives the other.
    let most = if zones.is_empty() { FINEST_BLOCKS } else { repeats };
    let degrees_of_freedom = (variance.powi(2) / shakiness).min(most as f64);
    let noise = Noise { variance: variance + borrowed, degrees_of_freedom, drifts: false };
    Estimate { value, noise: (2.0 * repeated_ns >= value).then_some(noise) }
}

/// MangoHud samples the frame rate.
fn logged_frame_ns(run: &Run) -> Result<Option<Estimate>, CompareError> {
    let capture = run.capture;
    let is_log = capture.info().table.as_ref().is_some_and(|table| table.dialect == "mangohud");
    let Some(fps) = is_log.then(|| capture.select(&["fps"]).ok()).flatten() else {
        return Ok(None);
    };
    let mut blocks = Vec::new();
    if run.window.from_ns < run.end_ns() {
        for block in capture.blocks(&fps, &run.window, FINEST_BLOCKS)? {
            let row = capture.evaluate(&fps, &block);
            let length_ns = row.measured_ns as f64;
            blocks.extend(row.values[0].as_f64().map(|fps| (length_ns, fps * length_ns / 1e9)));
        }
    }
    Ok(Some(Estimate::ratio_of(&blocks)).filter(|mean| mean.value.is_finite()))
}

/// A table's rows know their own lengths, which its timestamps may not.
fn dispatches(run: &Run) -> Result<ByName, CompareError> {
    let (selection, mut by_name) = (run.capture.select_none(), ByName::new());
    let query = Query::new(&selection, &run.window, Grouping::Zones(ZoneGrouping::Zone));
    run.capture.rows(&query, |row| {
        if let Some(zone) = &row.zones
            && let (Some(ZoneKind::Kernel), Some(name), Some(time_ns)) =
                (zone.kind, &zone.name, zone.time_ns)
        {
            let launches = by_name.entry((ZoneKind::Kernel, name.clone()));
            launches.or_insert_with(|| Launches::new(name)).add(row.start_ns, time_ns, zone.count);
        }
        Ok(())
    })?;
    Ok(by_name)
}

/// The whole zones that start in the window. Rows of zones would give the same, but read every report.
fn work(run: &Run, tracks: &[ZoneTrack]) -> Result<ByName, CompareError> {
    let (window, mut by_name) = (&run.window, ByName::new());
    let matches = window.within.as_ref().map(|within| within.matcher());
    for track in tracks.iter().filter(|track| track.role == TrackRole::Work) {
        let mut list = run.capture.zones(&track.id, window, None)?;
        let is_kept = list.names.iter().enumerate().filter(|(_, it)| {
            it.kind != ZoneKind::Submit
                && matches
                    .as_ref()
                    .is_none_or(|matches| matches(&it.name) || matches(&it.short_name))
        });
        let kept: HashSet<usize> = is_kept.map(|(at, _)| at).collect();
        list.zones.retain(|zone| {
            kept.contains(&zone.name)
                && window.time_ns().contains(&zone.start_ns)
                && zone.end_ns <= run.capture.info().duration_ns
        });
        list.zones.sort_by_key(|zone| (zone.name, zone.start_ns, u64::MAX - zone.end_ns));
        for alike in list.zones.chunk_by(|a, b| a.name == b.name) {
            let name = &list.names[alike[0].name];
            let launches = by_name.entry((name.kind, name.name.clone()));
            let launches = launches.or_insert_with(|| Launches::new(&name.name));
            let mut latest_end_ns = 0;
            for zone in alike {
                // One that nests in another of its name adds no time.
                if zone.end_ns > latest_end_ns {
                    launches.add(zone.start_ns, zone.end_ns - zone.start_ns, 1);
                    latest_end_ns = zone.end_ns;
                }
            }
        }
    }
    by_name.retain(|_, launches| launches.calls > 0);
    Ok(by_name)
}
