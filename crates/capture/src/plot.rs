//! Queries whose size follows the picture, not the capture.

use std::ops::Range;

use crate::capture::Source;
use crate::group::{Extent, Group};
use crate::query::{Buckets, Key};
use crate::{Capture, Context, Grouping, Query, Result, Row, Selection, Window};

/// One counter in equal buckets of time. Counts are rates per second, and NaN is a gap.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Series {
    pub value: Vec<f32>,
    /// Over single intervals, so that a spike shows at any zoom.
    pub min: Vec<f32>,
    pub max: Vec<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub start_ns: u64,
    pub end_ns: u64,
    pub context: Context,
}

/// How many intervals had a value in each equal bin from `min` to `max`.
#[derive(Clone, Debug, Default, PartialEq)]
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
        let buckets = self.pixels(window, bucket_count);
        let mut fold = self.fold(window, Key::Pixel(buckets));
        fold.extremes = Some(selection);
        let emit = |strokes: &mut Strokes, group: Group| {
            let row = self.row(selection, &group.totals, false);
            let points = group.extremes.iter().enumerate().map(|(at, extremes)| {
                let finite = |number: f32| if number.is_finite() { number } else { f32::NAN };
                [row.drawn(at) as f32, extremes.drawn_min, extremes.drawn_max].map(finite)
            });
            strokes.points.extend(points);
            strokes.times_ns.push(row.start_ns..row.end_ns);
        };
        let mut owned = 0;
        self.fold_groups(&fold, &emit, &mut |strokes| {
            let points = strokes.points.chunks(series.len());
            for (time_ns, points) in strokes.times_ns.into_iter().zip(points) {
                paint(&mut series, &mut owned, buckets, time_ns, points);
            }
            Ok(())
        })?;
        Ok(series)
    }

    /// The context spans that touch the window. Past `limit`, each stretch shows the context that ran longest in it.
    pub fn spans(&self, window: &Window, limit: usize) -> Result<Vec<Span>> {
        let merged = self.fold(window, Key::Pixel(self.pixels(window, limit.max(1))));
        let mut extents: Vec<Extent> = Vec::new();
        self.for_each_group(&merged, |group| extents.push(group.totals.extent))?;
        let mut all = Extent::default();
        extents.iter().for_each(|extent| all.add(extent));

        let mut join_ns = self.pixels(window, limit.max(1)).length_ns / limit.max(1) as u64;
        match &self.source {
            Source::Table(table) if all.intervals <= limit as u64 => {
                (extents, join_ns) = (table.taken(&merged).map(|row| *row.1).collect(), 0);
                extents.sort_by_key(|extent| extent.start);
            }
            Source::Reports(_)
                if all.intervals > 0 && all.last_span - all.first_span < limit as u64 =>
            {
                (extents, join_ns) = (Vec::new(), 0);
                let touching = Window { from_ns: merged.rate.ns(all.start), ..*window };
                let exact = self.fold(&touching, Key::Span);
                self.for_each_group(&exact, |group| extents.push(group.totals.extent))?;
            }
            _ => {}
        }
        let mut spans: Vec<Span> = Vec::new();
        for Extent { start, end, context, .. } in extents {
            let (start_ns, end_ns) = (merged.rate.ns(start), merged.rate.ns(end));
            match spans.last_mut() {
                Some(last)
                    if last.context == context
                        && start_ns.saturating_sub(last.end_ns) < join_ns =>
                {
                    last.end_ns = last.end_ns.max(end_ns);
                }
                _ => spans.push(Span { start_ns, end_ns, context }),
            }
        }
        Ok(spans)
    }

    /// Of a counter's single intervals, counts as rates.
    pub fn histogram(&self, name: &str, window: &Window, bins: usize) -> Result<Histogram> {
        let selection = self.select(&[name])?;
        let mut fold = self.fold(window, Key::Total);
        fold.extremes = Some(&selection);
        let mut histogram = Histogram::default();
        self.for_each_group(&fold, |group| {
            let [min, max] =
                [group.extremes[0].drawn_min, group.extremes[0].drawn_max].map(f64::from);
            if min.is_finite() && max.is_finite() {
                histogram = Histogram { min, max, counts: vec![0; bins] };
            }
        })?;
        if histogram.counts.is_empty() {
            return Ok(histogram);
        }
        let (min, width) = (histogram.min, histogram.max - histogram.min);
        let emit = |counts: &mut Vec<u64>, row: &Row| {
            counts.resize(bins, 0);
            let value = row.drawn(0);
            let place = if width > 0.0 { (value - min) / width } else { 0.0 };
            counts[((place * bins as f64) as usize).min(bins - 1)] += u64::from(!value.is_nan());
        };
        self.fold_rows(&Query::new(&selection, *window, Grouping::Report), &emit, &mut |counts| {
            histogram.counts.iter_mut().zip(counts).for_each(|(count, more)| *count += more);
            Ok(())
        })?;
        Ok(histogram)
    }

    fn pixels(&self, window: &Window, count: usize) -> Buckets {
        Self::buckets(window.from_ns, window.to_ns.unwrap_or(self.info().duration_ns), count)
    }
}

/// Strokes come in order of time. `owned` counts the buckets up to the last in which one started: past it, a bucket
/// holds only what an earlier stroke spilled into it, which gives way to a stroke that starts there.
fn paint(
    series: &mut [Series],
    owned: &mut usize,
    buckets: Buckets,
    time_ns: Range<u64>,
    points: &[[f32; 3]],
) {
    let at = |time_ns| buckets.at(time_ns).min(buckets.count - 1) as usize;
    let first = at(time_ns.start);
    let last = at(time_ns.end.saturating_sub(1)).max(first);
    let shared = first < *owned;
    *owned = (*owned).max(first + 1);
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
