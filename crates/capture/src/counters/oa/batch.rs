//! Decodes and evaluates up to 128 intervals at once, and adds them to groups.

use std::ops::Range;

use oascope_metrics::{
    COLUMN_ROWS, Columns, Deltas, MAX_SLOTS, ReportFormat, Simd, TickRate, Value,
};

use super::stream::Stream;
use super::walk::{Interval, Intervals};
use crate::counters::group::{Extremes, Group, per_second_factor};
use crate::counters::selection::Selection;

/// The `f64`s in the widest SIMD register.
const LANES: usize = 8;
const ROWS_IN_L1: usize = 24;

pub struct Batch<'a> {
    simd: Simd,
    format: ReportFormat,
    rate: TickRate,
    sums_per_set: usize,
    has_reports: bool,
    /// The counters to evaluate, if any.
    selection: Option<&'a Selection>,
    /// For each set, made when it is first met.
    measured: Vec<Option<Columns>>,
    derived: Option<Columns>,
    deltas: Vec<Deltas>,
    per_second: [f64; COLUMN_ROWS],
    set: usize,
    /// The columns hold the values. If not, a number was too large for them.
    exact: bool,
}

/// The intervals of one batch, and where their reports are.
pub struct Chunk<'a> {
    pub intervals: &'a [Interval],
    pairs: &'a [[u32; 2]],
    bytes: &'a [u8],
}

impl<'a> Batch<'a> {
    pub fn new(stream: &Stream, selection: Option<&'a Selection>) -> Batch<'a> {
        let (simd, selection) =
            (Simd::best(), selection.filter(|one| stream.has_reports && !one.numbers.is_empty()));
        let derived = selection.and_then(|selection| selection.derived.as_ref());
        Batch {
            simd,
            format: stream.format,
            rate: stream.rate,
            sums_per_set: stream.sums_per_set(),
            has_reports: stream.has_reports,
            selection,
            measured: vec![None; stream.set_count],
            derived: derived.map(|program| Columns::new(program, simd)),
            deltas: Vec::new(),
            per_second: [0.0; COLUMN_ROWS],
            set: 0,
            exact: false,
        }
    }

    /// Loads each batch of `intervals` in turn, and shows it to `visit`.
    pub fn for_each(
        &mut self,
        bytes: &[u8],
        intervals: &Intervals,
        mut visit: impl FnMut(&Batch<'a>, &Chunk),
    ) {
        let mut pairs = intervals.pairs.as_slice();
        for of_one_set in intervals.list.chunk_by(|a, b| a.set == b.set) {
            for intervals in of_one_set.chunks(COLUMN_ROWS) {
                let chunk = Chunk { intervals, pairs: &pairs[..intervals.len()], bytes };
                self.load(&chunk);
                visit(self, &chunk);
                pairs = &pairs[intervals.len()..];
            }
        }
    }

    /// Empty where no counter is selected.
    pub fn deltas(&self) -> &[Deltas] {
        &self.deltas
    }

    /// A selected counter's values. `None` where only [`Batch::exact_values`] can give them.
    #[inline]
    pub fn column(&self, position: usize) -> Option<&[f64]> {
        let selection = self.selection.filter(|_| self.exact)?;
        let number = selection.numbers[position];
        Some(match number.checked_sub(selection.owner.measured.len()) {
            Some(derived) => self.derived.as_ref()?.output(derived),
            None => self.measured[self.set].as_ref()?.output(number),
        })
    }

    /// The selected counters in one interval, from the scalar interpreter.
    pub fn exact_values(&self, selection: &Selection, row: usize) -> Vec<Value> {
        let program = &selection.programs.values[self.set];
        let measured = program.evaluate(|slot| self.deltas[row][slot].into());
        selection.values(&measured, &measured)
    }

    /// Adds `rows` of the chunk that is loaded.
    pub fn add_to(&self, group: &mut Group, chunk: &Chunk, rows: Range<usize>) {
        for span in
            chunk.intervals[rows.clone()].chunk_by(|a, b| a.span == b.span && a.end == b.start)
        {
            let (first, last) = (&span[0], &span[span.len() - 1]);
            let mut extent = first.extent();
            (extent.intervals, extent.last_start) = (span.len() as u64, last.start);
            (extent.end, extent.context_ticks) = (last.end, last.end - first.start);
            group.totals.extent.add(&extent);
            group.totals.ticks = group.totals.ticks.saturating_add(extent.context_ticks);
        }
        if !self.has_reports {
            return;
        }
        let sums = &mut group.totals.sums[self.set * self.sums_per_set..][..self.sums_per_set];
        sums[self.sums_per_set - 1] += rows.len() as u128;
        let Some(selection) = self.selection else {
            return self.add_pairs(sums, chunk.bytes, &chunk.pairs[rows]);
        };
        add_deltas(self.simd, sums, &self.deltas[rows.clone()]);
        if !self.exact {
            for row in rows {
                let ticks = self.deltas[row][ReportFormat::TIME_SLOT];
                group.add_extremes(&self.exact_values(selection, row), selection.counters(), ticks);
            }
            return;
        }
        for (position, counter) in selection.counters().iter().enumerate() {
            let Some(column) = self.column(position) else { continue };
            let factors = counter.as_rate.then(|| &self.per_second[rows.clone()]);
            let [plain, drawn] = self.simd.bounds(&column[rows.clone()], factors);
            let (drawn_min, drawn_max) = (drawn.min as f32, drawn.max as f32);
            let extremes = Extremes { min: plain.min, max: plain.max, drawn_min, drawn_max };
            group.extremes[position].add(&extremes);
        }
    }

    /// Where only sums are wanted, the deltas need never leave the nearest cache.
    fn add_pairs(&self, sums: &mut [u128], bytes: &[u8], pairs: &[[u32; 2]]) {
        if let Some(narrow) = self.format.sum_of_pairs(self.simd, bytes, pairs) {
            return add_row(sums, &narrow);
        }
        let mut deltas = [[0; MAX_SLOTS]; ROWS_IN_L1];
        for pairs in pairs.chunks(ROWS_IN_L1) {
            self.format.deltas_of_pairs(self.simd, bytes, pairs, &mut deltas);
            add_deltas(self.simd, sums, &deltas[..pairs.len()]);
        }
    }

    fn load(&mut self, &Chunk { intervals, pairs, bytes }: &Chunk) {
        let set = intervals[0].set.into();
        self.set = set;
        let Some(selection) = self.selection else { return };
        self.deltas.resize(pairs.len(), [0; MAX_SLOTS]);
        self.format.deltas_of_pairs(self.simd, bytes, pairs, &mut self.deltas);
        let measured = self.measured[set]
            .get_or_insert_with(|| Columns::new(&selection.programs.values[set], self.simd));
        self.exact = measured.run_on_deltas(&self.deltas);
        if let Some(derived) = self.derived.as_mut().filter(|_| self.exact) {
            derived.run_on_columns(pairs.len(), |number| measured.output(number));
        }
        for (factor, deltas) in self.per_second.iter_mut().zip(&self.deltas) {
            *factor = per_second_factor(self.rate, deltas[ReportFormat::TIME_SLOT]);
        }
    }
}

fn add_deltas(simd: Simd, sums: &mut [u128], rows: &[Deltas]) {
    let (narrow, bits_seen) = simd.run(
        #[inline(always)]
        || {
            let (mut narrow, mut bits_seen) = ([0u64; MAX_SLOTS], [0; LANES]);
            for row in rows {
                for slot in 0..MAX_SLOTS {
                    narrow[slot] = narrow[slot].wrapping_add(row[slot]);
                }
                for lanes in row.as_chunks::<LANES>().0 {
                    for lane in 0..LANES {
                        bits_seen[lane] |= lanes[lane];
                    }
                }
            }
            (narrow, bits_seen)
        },
    );
    let could_overflow = bits_seen.iter().any(|bits| bits.leading_zeros() < COLUMN_ROWS.ilog2());
    for row in if could_overflow { rows } else { std::slice::from_ref(&narrow) } {
        add_row(sums, row);
    }
}

fn add_row(sums: &mut [u128], row: &Deltas) {
    sums.iter_mut().zip(row).for_each(|(sum, &delta)| *sum += u128::from(delta));
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn sums_equal_a_plain_loop_at_every_simd_level() {
        let mut random = rand_pcg::Pcg64::seed_from_u64(1);
        for (length, bits) in
            [(1, 64), (7, 20), (8, 64), (45, 58), (COLUMN_ROWS, 57), (COLUMN_ROWS, 64)]
        {
            let mut draw =
                || !random.random_range(0..1000u64) >> (64 - bits) ^ random.random_range(0..1000);
            let rows: Vec<Deltas> = (0..length).map(|_| std::array::from_fn(|_| draw())).collect();
            let sum = |slot: usize| rows.iter().map(|row| u128::from(row[slot])).sum();
            for simd in Simd::available() {
                let mut sums = [0; MAX_SLOTS];
                add_deltas(simd, &mut sums, &rows);
                assert_eq!(sums, std::array::from_fn(sum), "{simd:?}");
            }
        }
    }
}
