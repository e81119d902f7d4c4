//! Which intervals a query takes, and how it groups them.

pub(crate) use oascope_metrics::TickRate;
use oascope_metrics::scale;

use crate::group::Extent;
use crate::{Context, Selection};

/// The intervals that start at `from_ns` or later, and before `to_ns`. The default is the whole capture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Window {
    pub from_ns: u64,
    pub to_ns: Option<u64>,
    pub context: Option<Context>,
}

impl Window {
    pub fn new(from_ns: u64, to_ns: Option<u64>, context: Option<Context>) -> Window {
        Window { from_ns, to_ns, context }
    }

    pub fn between(from_ns: u64, to_ns: u64) -> Window {
        Window { from_ns, to_ns: Some(to_ns), context: None }
    }
}

/// What makes a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Grouping {
    #[default]
    Total,
    /// A run of intervals in one context. A gap or a change of set ends it.
    Span,
    Context,
    Report,
    /// Buckets of this many nanoseconds, from the start of the window.
    Every(u64),
}

#[derive(Clone, Copy)]
pub struct Query<'a> {
    pub selection: &'a Selection,
    pub window: Window,
    pub grouping: Grouping,
    /// Find each counter's extremes over the single intervals of each row.
    pub extremes: bool,
}

impl<'a> Query<'a> {
    pub fn new(selection: &'a Selection, window: Window, grouping: Grouping) -> Query<'a> {
        Query { selection, window, grouping, extremes: false }
    }

    pub fn with_extremes(self, extremes: bool) -> Query<'a> {
        Query { extremes, ..self }
    }
}

/// `count` equal buckets in each `length_ns` from `from_ns`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Buckets {
    pub from_ns: u64,
    pub length_ns: u64,
    pub count: u64,
}

impl Buckets {
    #[inline]
    pub fn at(self, time_ns: u64) -> u64 {
        scale(time_ns.saturating_sub(self.from_ns), self.count, self.length_ns)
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

/// A query in a source's ticks.
#[derive(Clone, Copy)]
pub(crate) struct Fold<'a> {
    pub key: Key,
    /// Whose extremes are wanted.
    pub extremes: Option<&'a Selection>,
    pub rate: TickRate,
    from: u64,
    to: u64,
    context: Option<Context>,
}

impl<'a> Fold<'a> {
    pub fn new(window: &Window, key: Key, rate: TickRate) -> Fold<'a> {
        let (from, to) = (rate.ticks(window.from_ns), window.to_ns.map(|ns| rate.ticks(ns)));
        Fold {
            key,
            extremes: None,
            rate,
            from,
            to: to.unwrap_or(u64::MAX),
            context: window.context,
        }
    }

    /// A picture also shows the interval that reaches into it from the left.
    pub fn overlapping(self) -> bool {
        matches!(self.key, Key::Pixel(_))
    }

    #[inline]
    pub fn takes(&self, start: u64, end: u64, context: Context) -> bool {
        (start >= self.from || self.overlapping() && end > self.from)
            && start < self.to
            && self.context.is_none_or(|wanted| wanted == context)
    }

    pub fn overlap(&self, extent: &Extent) -> Overlap {
        let other_context = extent.one_context && self.context.is_some_and(|c| c != extent.context);
        let reaches =
            extent.last_start >= self.from || self.overlapping() && extent.end > self.from;
        let inside = extent.start >= self.from && extent.last_start < self.to;
        if extent.intervals == 0 || other_context || !reaches || extent.start >= self.to {
            Overlap::None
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
            Key::Span => (extent.first_span == extent.last_span).then_some(extent.first_span),
            Key::Context => {
                extent.one_context.then(|| crate::format::context_to_word(extent.context))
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
