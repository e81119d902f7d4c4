//! A group of intervals, evaluated.

use std::cmp::Ordering;
use std::sync::Arc;

use oascope_metrics::{Context, Kind, Value};

use super::group::{Group, Totals};
use super::info::CounterInfo;
use super::selection::{Selection, scaled_up};
use crate::zones::ZoneSummary;

/// Other tools work in 32-bit floats, and so print 100.000008 %.
const ROUNDING: f64 = 1.0 + 4.0 * f32::EPSILON as f64;

/// Each list follows the selection's counters.
#[derive(Clone, Debug, Default)]
pub struct Row {
    /// Of the first interval.
    pub start_ns: u64,
    /// Of the last interval.
    pub end_ns: u64,
    /// The length of the intervals, without gaps.
    pub measured_ns: u64,
    pub intervals: u64,
    /// Unknown also where the row mixes several.
    pub context: Context,
    /// Where sets take turns, a count covers only the time that it was sampled.
    pub values: Vec<Value>,
    /// Over single intervals. Empty unless asked for.
    pub min: Vec<Value>,
    pub max: Vec<Value>,
    pub sampled_ns: Vec<u64>,
    pub above_maximum: Vec<bool>,
    /// In a row of zones, whose times are then theirs. Its values come from the intervals that they have to themselves.
    pub zones: Option<Box<ZoneSummary>>,
    pub(crate) counters: Arc<[CounterInfo]>,
}

impl Row {
    /// A count's rate over the time that it was sampled. Other kinds of counter have none.
    pub fn per_second(&self, position: usize) -> Option<f64> {
        let sampled_ns = self.sampled_ns[position];
        let count = self.values[position].as_f64()?;
        (self.counters[position].as_rate && sampled_ns > 0).then(|| count * 1e9 / sampled_ns as f64)
    }

    /// The part of the row's time, from 0 to 1, in which the counter was measured.
    pub fn sampled_share(&self, position: usize) -> f64 {
        match (self.measured_ns, self.values[position]) {
            (0, Value::Unknown) => 0.0,
            _ => share(self.sampled_ns[position], self.measured_ns),
        }
    }

    /// The values with each count scaled up to the row's whole time. Use these in a formula over several counters.
    pub fn estimates(&self) -> Vec<Value> {
        let estimate = |(position, &value): (usize, &Value)| {
            scaled_up(value, self.counters[position].kind, self.sampled_share(position))
        };
        self.values.iter().enumerate().map(estimate).collect()
    }

    /// The value as it is drawn: a count as its rate, or else per interval. NaN is unknown.
    pub fn drawn(&self, position: usize) -> f64 {
        let (counter, number) = (&self.counters[position], self.values[position].or_nan());
        match counter.kind {
            _ if counter.as_rate => self.per_second(position).unwrap_or(f64::NAN),
            Kind::Ratio => number,
            _ => number / (self.intervals as f64 * self.sampled_share(position)).max(1.0),
        }
    }

    pub(crate) fn new(selection: &Selection, totals: &Totals, measured: &Measured) -> Row {
        let measured_ns = totals.measured_ns();
        let least = |inputs: &Vec<usize>| inputs.iter().map(|&at| measured.sampled_ns[at]).min();
        let sampled_ns = selection.inputs.iter().map(|one| least(one).unwrap_or(measured_ns));
        let sampled_ns: Vec<u64> = sampled_ns.collect();
        let values = if selection.derived.is_some() && sampled_ns.iter().any(|&ns| ns < measured_ns)
        {
            partly_sampled(selection, measured, &sampled_ns, measured_ns)
        } else {
            selection.values(&measured.values, &measured.values)
        };
        let counters = values.iter().zip(&selection.numbers).zip(selection.counters());
        let above_maximum = counters
            .map(|((&value, &number), counter)| {
                let fixed =
                    counter.maximum.map_or(Value::Unknown, |it| Value::float(it * ROUNDING));
                is_above(value, measured.maxima.get(number).copied().unwrap_or(fixed))
            })
            .collect();
        let extent = &totals.extent;
        Row {
            start_ns: totals.rate.ns(extent.start),
            end_ns: totals.rate.ns(extent.end),
            measured_ns,
            intervals: extent.intervals,
            context: if extent.one_context { extent.context } else { Context::Unknown },
            values,
            min: Vec::new(),
            max: Vec::new(),
            sampled_ns,
            above_maximum,
            zones: None,
            counters: selection.counters.clone(),
        }
    }

    pub(crate) fn with_extremes_of(mut self, group: &Group) -> Row {
        let extremes =
            (0..group.extremes.len()).map(|at| group.extremes_of(at, self.counters[at].whole));
        (self.min, self.max) = extremes.map(|[min, max]| (min, max)).unzip();
        self
    }

    /// For a row of one interval.
    pub(crate) fn copy_values_to_extremes(&mut self) {
        self.min.clone_from(&self.values);
        self.max.clone_from(&self.values);
    }
}

/// Each measured counter over some intervals.
#[derive(Default)]
pub(crate) struct Measured {
    pub values: Vec<Value>,
    /// Empty where only the counters' fixed maxima apply.
    pub maxima: Vec<Value>,
    pub sampled_ns: Vec<u64>,
}

/// Derives from inputs scaled up to the whole time, then scales derived counts back, as measured ones stand.
fn partly_sampled(
    selection: &Selection,
    measured: &Measured,
    sampled_ns: &[u64],
    measured_ns: u64,
) -> Vec<Value> {
    let shares: Vec<f64> = measured.sampled_ns.iter().map(|&ns| share(ns, measured_ns)).collect();
    let mut values =
        selection.values(&measured.values, &selection.scaled_up(&measured.values, &shares));
    for (position, value) in values.iter_mut().enumerate() {
        let derived = selection.numbers[position] >= measured.values.len();
        let part = share(sampled_ns[position], measured_ns);
        if derived && part < 1.0 && selection.counters[position].kind != Kind::Ratio {
            *value = Value::float(value.or_nan() * part);
        }
    }
    values
}

fn share(part_ns: u64, whole_ns: u64) -> f64 {
    if part_ns >= whole_ns { 1.0 } else { part_ns as f64 / whole_ns as f64 }
}

fn is_above(value: Value, maximum: Value) -> bool {
    value.compare(maximum) == Some(Ordering::Greater)
}
