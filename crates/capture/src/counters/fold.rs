//! Which intervals a query takes, and how it groups them.

use std::ops::Range;

use oascope_metrics::{Context, TickRate, scale};

use super::group::Extent;
use super::selection::Selection;
use crate::format::ContextWord;
use crate::window::Window;
use crate::zones::{ContextOwners, Zones};

/// `count` equal buckets in each `length_ns` from `from_ns`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Buckets {
    pub from_ns: u64,
    pub length_ns: u64,
    pub count: u64,
}

impl Buckets {
    pub fn between(from_ns: u64, to_ns: u64, count: usize) -> Buckets {
        Buckets { from_ns, length_ns: to_ns.saturating_sub(from_ns).max(1), count: count as u64 }
    }

    #[inline]
    pub fn at(self, time_ns: u64) -> u64 {
        scale(time_ns.saturating_sub(self.from_ns), self.count, self.length_ns)
    }

    pub fn start_ns(self, bucket: u64) -> u64 {
        self.from_ns.saturating_add(scale(bucket, self.length_ns, self.count))
    }

    #[inline]
    pub fn can_hold(self, length_ns: u64) -> bool {
        length_ns.saturating_mul(self.count) <= self.length_ns
    }
}

/// Consecutive intervals with one key make a group.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Key {
    Total,
    Interval,
    Span,
    /// Like `Span`, but gaps and other contexts that the window leaves out do not matter.
    Context,
    Bucket(Buckets),
    /// For drawing. A stretch no longer than a bucket goes whole to the bucket in which it starts, which spares reading
    /// its reports. An interval longer than a bucket stands alone.
    Pixel(Buckets),
}

/// How much of a stretch of intervals a window takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Overlap {
    None,
    Some,
    All,
}

/// The zones that a window keeps.
pub(crate) struct Chosen<'a> {
    pub zones: &'a Zones,
    pub contexts: &'a ContextOwners,
    /// For each of their labels.
    pub labels: Vec<bool>,
}

impl Chosen<'_> {
    pub fn has(&self, at: u32) -> bool {
        self.labels[self.zones.sorted()[at as usize].label as usize]
    }
}

/// A query in the ticks of the capture's intervals.
pub(crate) struct Fold<'a> {
    pub key: Key,
    pub rate: TickRate,
    /// Where the intervals start.
    pub ticks: Range<u64>,
    pub context: Option<Context>,
    pub within: Option<Chosen<'a>>,
    /// The counters that the groups are for.
    pub selection: Option<&'a Selection>,
    pub wants_extremes: bool,
    /// Context ids name no program, so `Key::Context` does not tell them apart.
    pub merges_ids: bool,
}

impl<'a> Fold<'a> {
    /// It leaves the window's zones to the caller.
    pub fn new(window: &Window, key: Key, rate: TickRate) -> Fold<'a> {
        Fold {
            key,
            rate,
            ticks: rate.ticks(window.from_ns)..window.to_ns.map_or(u64::MAX, |ns| rate.ticks(ns)),
            context: window.context,
            within: None,
            selection: None,
            wants_extremes: false,
            merges_ids: false,
        }
    }

    pub fn of(self, selection: &'a Selection, wants_extremes: bool) -> Fold<'a> {
        Fold { selection: Some(selection), wants_extremes, ..self }
    }

    /// The counters whose extremes are wanted.
    pub fn extremes(&self) -> Option<&'a Selection> {
        self.selection.filter(|_| self.wants_extremes)
    }

    /// Its groups are cut by time alone, so what was sampled in that time is theirs.
    pub fn is_by_time(&self) -> bool {
        let is_filtered = self.context.is_some() || self.within.is_some();
        !is_filtered && !matches!(self.key, Key::Span | Key::Context)
    }

    /// The context under which totals put one.
    pub fn counted_as(&self, context: Context) -> Context {
        if self.merges_ids && context != Context::Idle { Context::Unknown } else { context }
    }

    pub fn time_ns(&self, extent: &Extent) -> Range<u64> {
        self.rate.ns(extent.start)..self.rate.ns(extent.end)
    }

    /// A picture also shows the interval that reaches into it from the left.
    pub fn overlapping(&self) -> bool {
        matches!(self.key, Key::Pixel(_))
    }

    #[inline]
    pub fn takes(&self, start: u64, end: u64, context: Context) -> bool {
        (start >= self.ticks.start || self.overlapping() && end > self.ticks.start)
            && start < self.ticks.end
            && self.context.is_none_or(|wanted| wanted == context)
    }

    pub fn overlap(&self, extent: &Extent) -> Overlap {
        let other_context = extent.one_context && self.context.is_some_and(|c| c != extent.context);
        let reaches = extent.last_start >= self.ticks.start
            || self.overlapping() && extent.end > self.ticks.start;
        let inside = extent.start >= self.ticks.start && extent.last_start < self.ticks.end;
        if extent.intervals == 0 || other_context || !reaches || extent.start >= self.ticks.end {
            Overlap::None
        } else if let Some(chosen) = &self.within {
            let has_zones = chosen.zones.any_overlapping(self.time_ns(extent), |at| chosen.has(at));
            if has_zones { Overlap::Some } else { Overlap::None }
        } else if inside && (extent.one_context || self.context.is_none()) {
            Overlap::All
        } else {
            Overlap::Some
        }
    }

    /// The key of a stretch, if all of it has one. A single interval always does.
    #[inline]
    pub fn key_of(&self, extent: &Extent) -> Option<u64> {
        let ns = |ticks| self.rate.ns(ticks);
        match self.key {
            Key::Total => Some(0),
            // Two intervals start together only if the first has no length, and then they end apart.
            Key::Interval => (extent.intervals == 1).then(|| extent.start.wrapping_add(extent.end)),
            Key::Span => (extent.first_span == extent.last_span).then_some(extent.first_span),
            Key::Context => {
                extent.one_context.then(|| ContextWord::from(self.counted_as(extent.context)).0)
            }
            Key::Bucket(buckets) => {
                let first = buckets.at(ns(extent.start));
                (extent.intervals == 1 || first == buckets.at(ns(extent.last_start)))
                    .then_some(first)
            }
            Key::Pixel(buckets) => {
                let long = !buckets.can_hold(ns(extent.end - extent.start));
                // Times set the top bit in no capture shorter than 292 years.
                let key = if long { extent.start | 1 << 63 } else { buckets.at(ns(extent.start)) };
                (!long || extent.intervals == 1).then_some(key)
            }
        }
    }
}
