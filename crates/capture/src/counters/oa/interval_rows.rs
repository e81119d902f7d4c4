//! Turns a batch's columns into a row for each interval.

use oascope_metrics::{Columns, Value};

use super::batch::{Batch, Chunk};
use super::recording::Recording;
use crate::counters::row::Row;
use crate::counters::selection::Selection;

impl Recording {
    /// `maxima` is the program of the chunk's set that gives each measured counter's maximum.
    pub(super) fn rows_of(
        &self,
        batch: &Batch,
        chunk: &Chunk,
        selection: &Selection,
        maxima: &mut Columns,
        emit: &mut dyn FnMut(&mut Row),
    ) {
        let counters = selection.counters();
        let column = |at: usize| Some((batch.column(at)?, counters[at].whole));
        let columns: Option<Vec<(&[f64], bool)>> = (0..counters.len()).map(column).collect();
        let Some(columns) = columns.filter(|_| maxima.run_on_deltas(batch.deltas())) else {
            for at in 0..chunk.intervals.len() {
                let mut group = self.new_group(counters.len());
                batch.add_to(&mut group, chunk, at..at + 1);
                let measured = self.equations.measure(selection, &group.totals, true);
                emit(&mut Row::new(selection, &group.totals, &measured));
            }
            return;
        };

        // Both are rare, so each row takes in only the counters that they concern.
        let flags = |position: usize| {
            let (values, number) = (columns[position].0, selection.numbers[position]);
            let flags = match number < selection.owner.measured.len() {
                true => above(values, maxima.output(number).iter().copied()),
                false => above(values, std::iter::repeat(counters[position].maximum?)),
            };
            Some((position, flags?))
        };
        let flagged: Vec<(usize, Vec<bool>)> = (0..counters.len()).filter_map(flags).collect();
        let set = chunk.intervals[0].set.into();
        let lacks_input = |&position: &usize| {
            selection.inputs[position]
                .iter()
                .any(|&at| at >= self.equations.count() || !self.equations.has(set, at))
        };
        let unsampled: Vec<usize> = (0..counters.len()).filter(lacks_input).collect();

        let mut row = Row {
            intervals: 1,
            values: vec![Value::Unknown; counters.len()],
            sampled_ns: vec![0; counters.len()],
            above_maximum: vec![false; counters.len()],
            counters: selection.counters.clone(),
            ..Row::default()
        };
        for (at, interval) in chunk.intervals.iter().enumerate() {
            (row.start_ns, row.end_ns) =
                (self.rate().ns(interval.start), self.rate().ns(interval.end));
            row.measured_ns = self.rate().ns(interval.end - interval.start);
            row.context = interval.context;
            for (value, &(column, whole)) in row.values.iter_mut().zip(&columns) {
                *value = Value::from_column(column[at], whole);
            }
            flagged.iter().for_each(|(position, flags)| row.above_maximum[*position] = flags[at]);
            row.sampled_ns.fill(row.measured_ns);
            unsampled.iter().for_each(|&position| row.sampled_ns[position] = 0);
            emit(&mut row);
        }
    }
}

/// Which values exceed their limits, or `None` if none does.
fn above(values: &[f64], limits: impl Iterator<Item = f64> + Clone) -> Option<Vec<bool>> {
    let flags = values.iter().zip(limits).map(|(&value, limit)| value > limit);
    // Unlike `any`, this is vectorised.
    flags.clone().fold(false, |any, flag| any | flag).then(|| flags.collect())
}
