//! How long frames took, and which of them were late.

use std::cmp::Reverse;
use std::ops::Range;

use serde::Serialize;
use ts_rs::TS;

use crate::capture::Capture;
use crate::counters::fold::Buckets;
use crate::error::{CaptureError, Result};
use crate::plot::Series;
use crate::window::Window;
use crate::zones::{Process, TimeRange, TrackRole, ZoneTrack};

/// One missed refresh doubles a frame, so the line is drawn well below twice.
const HITCH_FACTOR: f64 = 1.5;
/// At hundreds of frames a second, a frame can double without anybody seeing it.
const MIN_HITCH_DELAY_NS: u64 = 4_000_000;
/// On each side. A scene that stays slower for longer than this is a new pace, and no run of hitches.
const NEIGHBOURS: usize = 15;

/// The whole frames of one track that start in a window. There is at least one.
pub struct Frames {
    track: ZoneTrack,
    /// Those outside the window too, so that a frame is a hitch or not whatever is selected.
    all: Vec<TimeRange>,
    chosen: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct FrameStatistics {
    pub track: String,
    pub process: Option<Process>,
    pub count: u64,
    /// From the start of the first frame to the end of the last.
    pub extent: TimeRange,
    pub mean_ns: f64,
    pub median_ns: f64,
    /// The shortest length that 99 % of the frames keep to.
    pub percentile_99_ns: u64,
    pub longest_ns: u64,
    pub mean_fps: f64,
    /// The frame rate over the slowest hundredth of the frames.
    pub low_1_percent_fps: f64,
    /// In order of time.
    pub hitches: Vec<Hitch>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
pub struct Hitch {
    pub start_ns: u64,
    pub end_ns: u64,
    /// The median of the frames around it.
    pub usual_ns: f64,
}

impl Capture {
    /// For each track with a frame in the window's range: the profiled program's first, then those with the most.
    pub fn frames(&self, window: &Window) -> Result<Vec<Frames>> {
        let mut found = Vec::new();
        for track in self.work()?.tracks().filter(|track| track.role == TrackRole::Frames) {
            let all = self.whole_frames(&track.id)?;
            found.extend(Frames::starting_in(track, all, window.time_ns()));
        }
        found.sort_by_key(|frames| {
            let process = frames.track.process.as_ref();
            Reverse((process.is_some_and(|it| self.info().is_profiled(it)), frames.count()))
        });
        Ok(found)
    }

    /// For drawing: the mean, shortest and longest frame that touches each bucket, in nanoseconds.
    pub fn frame_times(&self, track_id: &str, window: &Window, count: usize) -> Result<Series> {
        let blank = vec![f32::NAN; count];
        let mut series = Series { value: blank.clone(), min: blank.clone(), max: blank };
        let (from_ns, to_ns) = (window.from_ns, window.to_ns.unwrap_or(self.info().duration_ns));
        if count == 0 || to_ns <= from_ns {
            return Ok(series);
        }
        let buckets = Buckets::between(from_ns, to_ns, count);
        let at = |ns: u64| (buckets.at(ns.clamp(from_ns, to_ns)) as usize).min(count - 1);
        let mut sums = vec![(0.0, 0u32); count];
        let frames = self.whole_frames(track_id)?;
        for frame in frames.iter().filter(|it| it.start_ns < to_ns && it.end_ns > from_ns) {
            let (first, length) = (at(frame.start_ns), length_ns(frame) as f32);
            let last = if frame.end_ns >= to_ns { count } else { at(frame.end_ns) };
            // The bucket in which a frame ends is left to the next, so that steps have no slope.
            for (bucket, sum) in sums.iter_mut().enumerate().take(last.max(first + 1)).skip(first) {
                *sum = (sum.0 + f64::from(length), sum.1 + 1);
                series.value[bucket] = (sum.0 / f64::from(sum.1)) as f32;
                series.min[bucket] = series.min[bucket].min(length);
                series.max[bucket] = series.max[bucket].max(length);
            }
        }
        Ok(series)
    }

    fn whole_frames(&self, track_id: &str) -> Result<Vec<TimeRange>> {
        let unknown = || CaptureError::UnknownTrack { id: track_id.to_owned() };
        let zones = self.work()?.of_track(track_id).ok_or_else(unknown)?;
        let whole = zones.filter(|it| it.is_whole(self.info().duration_ns) && it.length_ns() > 0);
        Ok(whole.map(|it| TimeRange { start_ns: it.start_ns, end_ns: it.end_ns }).collect())
    }
}

impl Frames {
    fn starting_in(track: ZoneTrack, all: Vec<TimeRange>, time_ns: Range<u64>) -> Option<Frames> {
        let before = |ns: u64| all.partition_point(|frame| frame.start_ns < ns);
        let chosen = before(time_ns.start)..before(time_ns.end);
        (!chosen.is_empty()).then_some(Frames { track, all, chosen })
    }

    pub fn track(&self) -> &ZoneTrack {
        &self.track
    }

    pub fn count(&self) -> usize {
        self.chosen.len()
    }

    pub fn extent(&self) -> TimeRange {
        let start_ns = self.all[self.chosen.start].start_ns;
        TimeRange { start_ns, end_ns: self.chosen().iter().fold(0, |ns, it| ns.max(it.end_ns)) }
    }

    /// How many have passed by a time. The one under way counts in part.
    pub fn count_until(&self, time_ns: u64) -> f64 {
        let begun = self.chosen().partition_point(|frame| frame.start_ns < time_ns);
        let Some(last) = self.chosen()[..begun].last() else { return 0.0 };
        begun as f64 - last.end_ns.saturating_sub(time_ns) as f64 / length_ns(last) as f64
    }

    pub fn count_longer_than(&self, budget_ns: u64) -> usize {
        self.chosen().iter().filter(|frame| length_ns(frame) > budget_ns).count()
    }

    pub fn statistics(&self) -> FrameStatistics {
        let lengths_ns = sorted_lengths_ns(self.chosen());
        let (count, slowest) = (lengths_ns.len(), lengths_ns.len().div_ceil(100));
        let mean_ns = |ns: &[u64]| ns.iter().map(|&ns| ns as f64).sum::<f64>() / ns.len() as f64;
        FrameStatistics {
            track: self.track.id.clone(),
            process: self.track.process.clone(),
            count: count as u64,
            extent: self.extent(),
            mean_ns: mean_ns(&lengths_ns),
            median_ns: median(&lengths_ns),
            percentile_99_ns: lengths_ns[(count * 99).div_ceil(100) - 1],
            longest_ns: lengths_ns[count - 1],
            mean_fps: 1e9 / mean_ns(&lengths_ns),
            low_1_percent_fps: 1e9 / mean_ns(&lengths_ns[count - slowest..]),
            hitches: self.chosen.clone().filter_map(|at| self.hitch(at)).collect(),
        }
    }

    pub fn chosen(&self) -> &[TimeRange] {
        &self.all[self.chosen.clone()]
    }

    fn hitch(&self, at: usize) -> Option<Hitch> {
        let TimeRange { start_ns, end_ns } = self.all[at];
        let length_ns = end_ns - start_ns;
        let is_late = |usual_ns: f64| {
            length_ns as f64 > (HITCH_FACTOR * usual_ns).max(usual_ns + MIN_HITCH_DELAY_NS as f64)
        };
        let around =
            &self.all[at.saturating_sub(NEIGHBOURS)..self.all.len().min(at + NEIGHBOURS + 1)];
        // Most frames are late against none of their neighbours, which spares the sorting.
        if !around.iter().any(|it| is_late((it.end_ns - it.start_ns) as f64)) {
            return None;
        }
        let usual_ns = median(&sorted_lengths_ns(around));
        is_late(usual_ns).then_some(Hitch { start_ns, end_ns, usual_ns })
    }
}

fn length_ns(frame: &TimeRange) -> u64 {
    frame.end_ns - frame.start_ns
}

fn sorted_lengths_ns(frames: &[TimeRange]) -> Vec<u64> {
    let mut lengths_ns: Vec<u64> = frames.iter().map(length_ns).collect();
    lengths_ns.sort_unstable();
    lengths_ns
}

fn median(sorted: &[u64]) -> f64 {
    (sorted[(sorted.len() - 1) / 2] as f64).midpoint(sorted[sorted.len() / 2] as f64)
}
