//! Decodes and evaluates up to 128 intervals at once, and adds them to groups.

use std::ops::Range;

use oascope_metrics::{COLUMN_ROWS, Columns, Deltas, MAX_SLOTS, ReportFormat, Simd, Value};

use super::stream::Stream;
use super::walk::{Interval, Intervals};
use crate::Selection;
use crate::group::{Extremes, Group, greater, lesser, per_second_factor};
use crate::query::TickRate;

/// The `f64`s in the widest SIMD register.
const LANES: usize = 8;

pub struct Batch<'a> {
    simd: Simd,
    format: ReportFormat,
    rate: TickRate,
    sums_per_set: usize,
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

impl<'a> Batch<'a> {
    pub fn new(stream: &Stream, selection: Option<&'a Selection>) -> Batch<'a> {
        let (simd, selection) = (Simd::best(), selection.filter(|one| !one.numbers.is_empty()));
        let derived = selection.and_then(|selection| selection.derived.as_ref());
        Batch {
            simd,
            format: stream.format,
            rate: stream.rate,
            sums_per_set: stream.sums_per_set(),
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
        mut visit: impl FnMut(&Batch<'a>, &[Interval]),
    ) {
        let mut done = 0;
        for of_one_set in intervals.list.chunk_by(|a, b| a.set == b.set) {
            for rows in of_one_set.chunks(COLUMN_ROWS) {
                self.load(bytes, &intervals.pairs[done..done + rows.len()], rows[0].set.into());
                visit(self, rows);
                done += rows.len();
            }
        }
    }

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

    /// Adds `rows` of the batch, whose intervals are `intervals`.
    pub fn add_to(&self, group: &mut Group, intervals: &[Interval], rows: Range<usize>) {
        for span in intervals[rows.clone()].chunk_by(|a, b| a.span == b.span) {
            let (first, last) = (&span[0], &span[span.len() - 1]);
            let mut extent = first.extent();
            (extent.intervals, extent.last_start) = (span.len() as u64, last.start);
            (extent.end, extent.context_ticks) = (last.end, last.end - first.start);
            group.totals.extent.add(&extent);
            group.totals.ticks = group.totals.ticks.saturating_add(extent.context_ticks);
        }
        let sums = &mut group.totals.sums[self.set * self.sums_per_set..][..self.sums_per_set];
        add_deltas(self.simd, sums, &self.deltas[rows.clone()]);
        sums[self.sums_per_set - 1] += rows.len() as u128;

        let Some(selection) = self.selection else { return };
        if !self.exact {
            for row in rows {
                let ticks = self.deltas[row][ReportFormat::TIME_SLOT];
                group.add_extremes(&self.exact_values(selection, row), selection.counters(), ticks);
            }
            return;
        }
        self.simd.run(
            #[inline(always)]
            || {
                for (position, counter) in selection.counters().iter().enumerate() {
                    let Some(column) = self.column(position) else { continue };
                    let factors = counter.as_rate.then(|| &self.per_second[rows.clone()]);
                    group.extremes[position].add(&extremes(&column[rows.clone()], factors));
                }
            },
        );
    }

    fn load(&mut self, bytes: &[u8], pairs: &[[u32; 2]], set: usize) {
        self.set = set;
        self.deltas.resize(pairs.len(), [0; MAX_SLOTS]);
        self.format.deltas_of_pairs(self.simd, bytes, pairs, &mut self.deltas);
        let Some(selection) = self.selection else { return };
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
        sums.iter_mut().zip(row).for_each(|(sum, &delta)| *sum += u128::from(delta));
    }
}

/// `factors` turn the values into what is drawn.
#[inline(always)]
fn extremes(values: &[f64], factors: Option<&[f64]>) -> Extremes {
    let (whole, rest) = values.as_chunks::<LANES>();
    let mut plain = Bounds::NONE;
    whole.iter().for_each(|lanes| plain.add(*lanes));
    let [min, max] = plain.finish(rest.iter().copied());
    let [drawn_min, drawn_max] = match factors.map(<[f64]>::as_chunks::<LANES>) {
        None => [min, max],
        Some((whole_factors, rest_factors)) => {
            let mut drawn = Bounds::NONE;
            for (lanes, factors) in whole.iter().zip(whole_factors) {
                let mut products = [0.0; LANES];
                for lane in 0..LANES {
                    products[lane] = lanes[lane] * factors[lane];
                }
                drawn.add(products);
            }
            drawn.finish(rest.iter().zip(rest_factors).map(|(value, factor)| value * factor))
        }
    };
    Extremes { min, max, drawn_min: drawn_min as f32, drawn_max: drawn_max as f32 }
}

/// A minimum and maximum for each lane.
struct Bounds([f64; LANES], [f64; LANES]);

impl Bounds {
    const NONE: Bounds = Bounds([f64::INFINITY; LANES], [f64::NEG_INFINITY; LANES]);

    #[inline(always)]
    fn add(&mut self, values: [f64; LANES]) {
        for (lane, value) in values.into_iter().enumerate() {
            self.0[lane] = lesser(self.0[lane], value);
            self.1[lane] = greater(self.1[lane], value);
        }
    }

    #[inline(always)]
    fn finish(self, rest: impl Iterator<Item = f64>) -> [f64; 2] {
        let min = self.0.into_iter().fold(f64::INFINITY, lesser);
        let max = self.1.into_iter().fold(f64::NEG_INFINITY, greater);
        rest.fold([min, max], |[min, max], value| [lesser(min, value), greater(max, value)])
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn sums_and_extremes_equal_a_plain_loop_at_every_simd_level() {
        let mut random = rand_pcg::Pcg64::seed_from_u64(1);
        for (length, bits) in
            [(1, 64), (7, 20), (8, 64), (45, 58), (COLUMN_ROWS, 57), (COLUMN_ROWS, 64)]
        {
            let mut draw =
                || !random.random_range(0..1000u64) >> (64 - bits) ^ random.random_range(0..1000);
            let rows: Vec<Deltas> = (0..length).map(|_| std::array::from_fn(|_| draw())).collect();
            let sum = |slot: usize| rows.iter().map(|row| u128::from(row[slot])).sum();
            let mut column = || -> Vec<f64> {
                let value = |_| Some(random.random_range(-9.0..9.0)).filter(|value| *value < 6.0);
                (0..length).map(value).map(|value| value.unwrap_or(f64::NAN)).collect()
            };
            let (values, factors) = (column(), column());
            let drawn =
                || values.iter().zip(&factors).map(|(value, factor)| (value * factor) as f32);
            let expected = Extremes {
                min: values.iter().copied().fold(f64::INFINITY, f64::min),
                max: values.iter().copied().fold(f64::NEG_INFINITY, f64::max),
                drawn_min: drawn().fold(f32::INFINITY, f32::min),
                drawn_max: drawn().fold(f32::NEG_INFINITY, f32::max),
            };
            for simd in Simd::available() {
                let mut sums = [0; MAX_SLOTS];
                add_deltas(simd, &mut sums, &rows);
                assert_eq!(sums, std::array::from_fn(sum), "{simd:?}");
                assert_eq!(
                    simd.run(
                        #[inline(always)]
                        || extremes(&values, Some(&factors))
                    ),
                    expected,
                    "{simd:?}"
                );
            }
        }
    }
}
