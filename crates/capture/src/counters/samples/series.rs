//! What a recorder sampled beside the reports, found by time.

use std::collections::HashMap;
use std::ops::Range;

use oascope_tables::Rule;

use crate::counters::group::{ColumnSum, Extremes};
use crate::format::CounterDefinition;

#[derive(Default)]
pub struct Samples {
    /// For each source, the times of its samples. They rise and do not overlap, and may precede the first report.
    times_ns: HashMap<u32, Vec<Range<i64>>>,
    /// For each counter, its values, each with the position of its sample. Most clients are idle most of the time.
    values: Vec<Vec<(u32, f64)>>,
}

impl Samples {
    /// Starts a source's next sample, or goes on with the last if it ends at the same time. False if it lies earlier.
    pub fn begin(&mut self, source: u32, time_ns: Range<i64>) -> bool {
        let times_ns = self.times_ns.entry(source).or_default();
        let last_end_ns = times_ns.last().map_or(i64::MIN, |last| last.end);
        let new_ns = time_ns.start.max(last_end_ns)..time_ns.end;
        times_ns.extend(Some(new_ns).filter(|new_ns| !new_ns.is_empty()));
        times_ns.last().is_some_and(|last| last.end == time_ns.end)
    }

    /// Adds a value to the sample that its source began last.
    pub fn add(&mut self, number: usize, definition: &CounterDefinition, value: f64) {
        let count = self.times_ns.get(&definition.source).map_or(0, Vec::len);
        let Some(sample) = (count as u32).checked_sub(1) else { return };
        self.values.resize(self.values.len().max(number + 1), Vec::new());
        let is_implied = value == 0.0 && definition.counter.client.is_some();
        self.values[number].pop_if(|last| last.0 == sample);
        if !is_implied {
            self.values[number].push((sample, if value.is_finite() { value } else { f64::NAN }));
        }
    }

    /// Before its first value, makes a counter unknown in the sample before the one that its source began last.
    pub fn add_unknown_start(&mut self, number: usize, definition: &CounterDefinition) {
        let count = self.times_ns.get(&definition.source).map_or(0, Vec::len);
        self.values.resize(self.values.len().max(number + 1), Vec::new());
        if let Some(sample) =
            (count as u32).checked_sub(2).filter(|_| self.values[number].is_empty())
        {
            self.values[number].push((sample, f64::NAN));
        }
    }

    pub fn times_ns(&self, source: u32) -> &[Range<i64>] {
        self.times_ns.get(&source).map_or(&[], Vec::as_slice)
    }

    /// Over the samples that overlap a range, each weighed by its overlap. The extremes are of whole samples.
    pub fn measure(
        &self,
        number: usize,
        definition: &CounterDefinition,
        time_ns: Range<u64>,
    ) -> (ColumnSum, Extremes) {
        let [from_ns, to_ns] =
            [time_ns.start, time_ns.end].map(|ns| ns.min(i64::MAX as u64) as i64);
        let (mut sum, mut extremes) = (ColumnSum::default(), Extremes::NONE);
        self.for_each(number, definition, from_ns..to_ns, |sample_ns, value| {
            if value.is_nan() {
                return;
            }
            let length_ns = sample_ns.end.abs_diff(sample_ns.start);
            let inside_ns = sample_ns.end.min(to_ns).abs_diff(sample_ns.start.max(from_ns));
            let (part, drawn) = match definition.counter.rule {
                Rule::Sum => {
                    (value * (inside_ns as f64 / length_ns as f64), value * 1e9 / length_ns as f64)
                }
                _ => (value, value),
            };
            sum.add(&ColumnSum::of(part, inside_ns));
            let drawn = drawn as f32;
            extremes.add(&Extremes { min: value, max: value, drawn_min: drawn, drawn_max: drawn });
        });
        (sum, extremes)
    }

    /// The time and value of each sample that overlaps a range and tells of the counter. NaN is unknown.
    pub fn for_each(
        &self,
        number: usize,
        definition: &CounterDefinition,
        time_ns: Range<i64>,
        mut visit: impl FnMut(&Range<i64>, f64),
    ) {
        let times_ns = self.times_ns(definition.source);
        let values = self.values.get(number).map_or(&[][..], Vec::as_slice);
        let first = times_ns.partition_point(|sample_ns| sample_ns.end <= time_ns.start);
        let mut values = &values[values.partition_point(|value| (value.0 as usize) < first)..];
        let overlapping = times_ns[first..].iter().take_while(|sample| sample.start < time_ns.end);
        for (sample_ns, sample) in overlapping.zip(first as u32..) {
            match values.split_first() {
                Some((&(at, value), later)) if at == sample => {
                    values = later;
                    visit(sample_ns, value);
                }
                _ if definition.counter.client.is_some() => visit(sample_ns, 0.0),
                _ => {}
            }
        }
    }
}
