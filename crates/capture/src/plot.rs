//! Queries whose size follows the picture, not the capture.

use std::ops::Range;

use serde::Serialize;
use ts_rs::TS;

use crate::capture::Capture;
use crate::counters::fold::{Buckets, Key};
use crate::counters::group::Group;
use crate::counters::row::Row;
use crate::counters::selection::Selection;
use crate::error::Result;
use crate::rows::Query;
use crate::window::{Grouping, Window};

/// One counter in equal buckets of time. Counts are rates per second, and NaN is a gap.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Series {
    pub value: Vec<f32>,
    /// Over single intervals, so that a spike shows at any zoom.
    pub min: Vec<f32>,
    pub max: Vec<f32>,
}

/// How many intervals had a value in each equal bin from `min` to `max`. Counts are taken as rates per second.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct Histogram {
    pub min: f64,
    pub max: f64,
    /// Empty if no interval has a value.
    pub counts: Vec<u64>,
}

/// Groups as they are drawn.
#[derive(Default)]
struct Strokes {
    times_ns: Vec<Range<u64>>,
    /// For each group, the value, minimum and maximum of each counter.
    points: Vec<[f32; 3]>,
}

impl Capture {
    /// For drawing: an interval may count in the bucket before its own, and one longer than a bucket fills those that it
    /// covers. [`Grouping::Every`] gives exact buckets.
    pub fn series(
        &self,
        selection: &Selection,
        window: &Window,
        bucket_count: usize,
    ) -> Result<Vec<Series>> {
        let blank = vec![f32::NAN; bucket_count];
        let blank = Series { value: blank.clone(), min: blank.clone(), max: blank };
        let mut series = vec![blank; selection.counters().len()];
        if bucket_count == 0 || series.is_empty() {
            return Ok(series);
        }
        let end_ns = window.to_ns.unwrap_or(self.info().duration_ns);
        let buckets = Buckets::between(window.from_ns, end_ns, bucket_count);
        let fold = self.fold(window, Key::Pixel(buckets))?.of(selection, true);
        let emit = |strokes: &mut Strokes, group: Group| {
            let row = self.row(selection, &group.totals, false);
            let points = group.extremes.iter().enumerate().map(|(at, extremes)| {
                let finite = |number: f32| if number.is_finite() { number } else { f32::NAN };
                let value = row.drawn(at) as f32;
                // A formula over sampled counters has no extremes, and is drawn with no band.
                match extremes.drawn_min <= extremes.drawn_max {
                    true => [value, extremes.drawn_min, extremes.drawn_max].map(finite),
                    false => [finite(value); 3],
                }
            });
            strokes.points.extend(points);
            strokes.times_ns.push(row.start_ns..row.end_ns);
        };
        let mut painted = Painted::default();
        self.fold_groups(&fold, &emit, &mut |strokes| {
            let points = strokes.points.chunks(series.len());
            for (time_ns, points) in strokes.times_ns.into_iter().zip(points) {
                paint(&mut series, &mut painted, buckets, time_ns, points);
            }
            Ok(())
        })?;
        Ok(series)
    }

    /// Of a counter's single intervals, counts as rates.
    pub fn histogram(&self, name: &str, window: &Window, bins: usize) -> Result<Histogram> {
        let selection = self.select(&[name])?;
        let intervals = Query::new(&selection, window, Grouping::Report);
        let [mut min, mut max] = [f64::INFINITY, f64::NEG_INFINITY];
        if selection.rests_on_samples(0) {
            self.rows(&intervals, |row| {
                (min, max) = (min.min(row.drawn(0)), max.max(row.drawn(0)));
                Ok(())
            })?;
        } else {
            self.for_each_group(&self.fold(window, Key::Total)?.of(&selection, true), |group| {
                [min, max] =
                    [group.extremes[0].drawn_min, group.extremes[0].drawn_max].map(f64::from);
            })?;
        }
        if !min.is_finite() || !max.is_finite() || bins == 0 {
            return Ok(Histogram::default());
        }
        let (mut histogram, width) = (Histogram { min, max, counts: vec![0; bins] }, max - min);
        let emit = |counts: &mut Vec<u64>, row: &Row| {
            counts.resize(bins, 0);
            let value = row.drawn(0);
            let place = if width > 0.0 { (value - min) / width } else { 0.0 };
            counts[((place * bins as f64) as usize).min(bins - 1)] += u64::from(!value.is_nan());
        };
        self.fold_rows(&intervals, &emit, &mut |counts| {
            histogram.counts.iter_mut().zip(counts).for_each(|(count, more)| *count += more);
            Ok(())
        })?;
        Ok(histogram)
    }
}

/// How far the strokes so far reach.
#[derive(Default)]
struct Painted {
    /// The buckets up to the last in which one started.
    owned: usize,
    end_ns: u64,
}

/// Strokes come in order of time. A bucket has the value of the first that starts in it, unless an earlier one spills
/// over more of it: a moment of idleness must not stand for a bucket that a long interval fills.
fn paint(
    series: &mut [Series],
    painted: &mut Painted,
    buckets: Buckets,
    time_ns: Range<u64>,
    points: &[[f32; 3]],
) {
    let at = |time_ns| buckets.at(time_ns).min(buckets.count - 1) as usize;
    let first = at(time_ns.start);
    let last = at(time_ns.end.saturating_sub(1)).max(first);
    let [from_ns, to_ns] = [first, first + 1].map(|bucket| buckets.start_ns(bucket as u64));
    let own_ns = time_ns.end.min(to_ns).saturating_sub(time_ns.start);
    let shared = first < painted.owned || painted.end_ns.saturating_sub(from_ns) > own_ns;
    *painted = Painted { owned: painted.owned.max(first + 1), end_ns: time_ns.end };
    for (track, &[value, min, max]) in series.iter_mut().zip(points) {
        if value.is_nan() && min.is_nan() {
            continue;
        }
        let mut from = first;
        if shared && !track.value[first].is_nan() {
            track.min[first] = track.min[first].min(min);
            track.max[first] = track.max[first].max(max);
            from += 1;
        }
        for bucket in from..last + 1 {
            (track.value[bucket], track.min[bucket], track.max[bucket]) = (value, min, max);
        }
    }
}
