//! What intervals add up to. Index nodes, buckets and spans are all groups.

use bytemuck::{Pod, Zeroable};
use oascope_metrics::{Context, TickRate, Value};

use super::info::CounterInfo;

/// Where some intervals lie, in ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Extent {
    pub intervals: u64,
    pub start: u64,
    pub last_start: u64,
    pub end: u64,
    /// Spans are numbered through the capture.
    pub first_span: u64,
    pub last_span: u64,
    pub one_context: bool,
    /// With several contexts, that of the longest part that had only one.
    pub context: Context,
    pub context_ticks: u64,
}

impl Extent {
    #[inline]
    pub fn of_interval(start: u64, end: u64, context: Context, span: u64) -> Extent {
        Extent {
            intervals: 1,
            start,
            last_start: start,
            end,
            first_span: span,
            last_span: span,
            one_context: true,
            context,
            context_ticks: end - start,
        }
    }

    #[inline]
    pub fn add(&mut self, other: &Extent) {
        if self.intervals == 0 {
            *self = *other;
        } else if other.intervals > 0 {
            self.intervals += other.intervals;
            self.start = self.start.min(other.start);
            self.last_start = self.last_start.max(other.last_start);
            self.end = self.end.max(other.end);
            self.first_span = self.first_span.min(other.first_span);
            self.last_span = self.last_span.max(other.last_span);
            self.one_context &= other.one_context && self.context == other.context;
            if self.context == other.context {
                self.context_ticks = self.context_ticks.saturating_add(other.context_ticks);
            } else if other.context_ticks > self.context_ticks {
                (self.context, self.context_ticks) = (other.context, other.context_ticks);
            }
        }
    }
}

/// The raw sums of some intervals, before any equation. See [`crate::Capture::evaluate`].
#[derive(Clone, Debug, Default)]
pub struct Totals {
    pub(crate) extent: Extent,
    pub(crate) rate: TickRate,
    /// The length of the intervals, without what lies between them.
    pub(crate) ticks: u64,
    /// For each set, the sum of each slot and then the number of intervals. Empty for a table.
    pub(crate) sums: Vec<u128>,
    /// For each column of a table, or each sampled counter of a recording. Only those asked for are summed.
    pub(crate) columns: Vec<ColumnSum>,
}

/// Over the rows or samples that have a value.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ColumnSum {
    pub rows: u64,
    pub ns: u64,
    pub sum: f64,
    /// Exact, and meaningful for a column of whole numbers.
    pub whole_sum: u128,
    pub sum_times_ns: f64,
}

impl ColumnSum {
    #[inline]
    pub fn of(value: f64, ns: u64) -> ColumnSum {
        let (whole_sum, sum_times_ns) = ((value as u64).into(), value * ns as f64);
        ColumnSum { rows: 1, ns, sum: value, whole_sum, sum_times_ns }
    }

    #[inline]
    pub fn add(&mut self, other: &ColumnSum) {
        self.rows += other.rows;
        self.ns = self.ns.saturating_add(other.ns);
        self.sum += other.sum;
        self.whole_sum = self.whole_sum.saturating_add(other.whole_sum);
        self.sum_times_ns += other.sum_times_ns;
    }
}

impl Totals {
    /// Adds other intervals of the same capture.
    pub fn add(&mut self, other: &Totals) {
        self.extent.add(&other.extent);
        self.rate.0 = self.rate.0.max(other.rate.0);
        self.ticks = self.ticks.saturating_add(other.ticks);
        self.sums.resize(self.sums.len().max(other.sums.len()), 0);
        self.sums.iter_mut().zip(&other.sums).for_each(|(sum, more)| *sum += more);
        self.columns.resize(self.columns.len().max(other.columns.len()), ColumnSum::default());
        self.columns.iter_mut().zip(&other.columns).for_each(|(sum, more)| sum.add(more));
    }

    pub fn intervals(&self) -> u64 {
        self.extent.intervals
    }

    /// The fewest samples that any sampled counter has in them.
    pub fn samples(&self) -> u64 {
        self.columns.iter().map(|sum| sum.rows).filter(|&rows| rows > 0).min().unwrap_or(0)
    }

    /// The length of the intervals, without gaps.
    pub fn measured_ns(&self) -> u64 {
        self.rate.ns(self.ticks)
    }
}

/// One counter's extremes over single intervals. Where it has no value, `min` lies above `max`.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Extremes {
    pub min: f64,
    pub max: f64,
    /// Of the value as it is drawn, which for a count is its rate.
    pub drawn_min: f32,
    pub drawn_max: f32,
}

impl Extremes {
    pub const NONE: Extremes = Extremes {
        min: f64::INFINITY,
        max: f64::NEG_INFINITY,
        drawn_min: f32::INFINITY,
        drawn_max: f32::NEG_INFINITY,
    };

    /// `other` may hold NaN.
    #[inline(always)]
    pub fn add(&mut self, other: &Extremes) {
        self.min = lesser(self.min, other.min);
        self.max = greater(self.max, other.max);
        self.drawn_min = lesser(self.drawn_min, other.drawn_min);
        self.drawn_max = greater(self.drawn_max, other.drawn_max);
    }
}

/// Passes over a `value` of NaN, and unlike `f64::min` is a single instruction.
#[inline(always)]
fn lesser<T: PartialOrd>(known: T, value: T) -> T {
    if value < known { value } else { known }
}

#[inline(always)]
fn greater<T: PartialOrd>(known: T, value: T) -> T {
    if value > known { value } else { known }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Group {
    pub key: u64,
    pub totals: Totals,
    /// For each selected counter, if they were asked for.
    pub extremes: Vec<Extremes>,
    /// The extremes among integers too large for an `f64`. Empty unless there were some.
    pub huge: Vec<[Value; 2]>,
}

impl Group {
    pub fn new(key: u64, rate: TickRate, sum_count: usize, counter_count: usize) -> Group {
        let totals = Totals { rate, sums: vec![0; sum_count], ..Totals::default() };
        Group { key, totals, extremes: vec![Extremes::NONE; counter_count], huge: Vec::new() }
    }

    pub fn add(&mut self, other: &Group) {
        self.totals.add(&other.totals);
        self.extremes.resize(self.extremes.len().max(other.extremes.len()), Extremes::NONE);
        self.extremes.iter_mut().zip(&other.extremes).for_each(|(own, more)| own.add(more));
        for (position, extremes) in other.huge.iter().enumerate() {
            extremes.iter().for_each(|&value| self.add_huge(position, value));
        }
    }

    /// Takes the values of one interval into the extremes.
    pub fn add_extremes(&mut self, values: &[Value], counters: &[CounterInfo], ticks: u64) {
        let per_second = per_second_factor(self.totals.rate, ticks);
        for (position, (&value, counter)) in values.iter().zip(counters).enumerate() {
            let number = value.or_nan();
            let drawn = if counter.as_rate { number * per_second } else { number } as f32;
            let huge = matches!(value, Value::Int(whole) if whole >> f64::MANTISSA_DIGITS != 0);
            let exact = if huge { f64::NAN } else { number };
            let one = Extremes { min: exact, max: exact, drawn_min: drawn, drawn_max: drawn };
            self.extremes[position].add(&one);
            if huge {
                self.add_huge(position, value);
            }
        }
    }

    /// The minimum and maximum of the counter at `position`.
    pub fn extremes_of(&self, position: usize, whole: bool) -> [Value; 2] {
        let Extremes { min, max, .. } = self.extremes[position];
        let [huge_min, huge_max] = self.huge.get(position).copied().unwrap_or_default();
        [Value::from_column(min, whole).min(huge_min), Value::from_column(max, whole).max(huge_max)]
    }

    fn add_huge(&mut self, position: usize, value: Value) {
        self.huge.resize(self.extremes.len(), Default::default());
        let [min, max] = self.huge[position];
        self.huge[position] = [min.min(value), max.max(value)];
    }
}

/// Turns a count over `ticks` into a rate. An interval of no length has none.
#[inline(always)]
pub(crate) fn per_second_factor(rate: TickRate, ticks: u64) -> f64 {
    if ticks == 0 { f64::NAN } else { rate.0 as f64 / ticks as f64 }
}
