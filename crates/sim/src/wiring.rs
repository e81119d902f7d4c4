//! Runs a set's equations backwards: from what each counter should read to what each raw slot counts.

use oascope_metrics::{
    Bank, Counter, Device, Evaluator, Expr, MAX_SLOTS, MetricSet, MetricsError, ReportFormat,
};

use crate::meanings::meaning;
use crate::part::Capacity;
use crate::quantity::{Mix, Quantity};

/// A delta that every count of EUs, threads or cores divides, so that integer division loses nothing.
const PROBE: u64 = (1 << 22) * 27 * 25 * 49;

/// Each raw slot of one set as a weighted sum of quantities.
pub(crate) struct Wiring {
    pub format: ReportFormat,
    /// For each slot after the timestamp that counts anything, the end of its run in `terms`.
    slots: Vec<(usize, usize)>,
    terms: Vec<(usize, f64)>,
    /// The counters that merely follow how busy the GPU is.
    pub unmodelled: Vec<String>,
}

impl Wiring {
    pub fn new(set: &MetricSet, device: &Device) -> Result<Self, MetricsError> {
        let capacity = Capacity::of(device.platform);
        let mut solver = Solver::new(set, device)?;
        // A counter that reads few slots pins them down best, so it goes first.
        let mut order: Vec<usize> =
            (0..set.counters.len()).filter(|&i| set.counters[i].is_available(device)).collect();
        order.sort_by_key(|&index| solver.slots_read[index].len());

        for &index in &order {
            if let Some(target) = meaning(&set.counters[index].symbol, &capacity) {
                solver.solve(index, target);
            }
        }
        order.retain(|&index| solver.slots_read[index].iter().any(|&s| solver.mixes[s].is_none()));
        for &index in &order {
            solver.solve(index, Quantity::Busy * (0.02 + 0.01 * (index % 7) as f64));
        }

        let (mut slots, mut terms) = (Vec::new(), Vec::new());
        for (slot, mix) in solver.mixes.iter().enumerate() {
            let before = terms.len();
            let weights = mix.iter().flat_map(|mix| mix.0).enumerate();
            terms.extend(weights.filter(|&(_, weight)| weight > 0.0));
            if terms.len() > before {
                slots.push((slot, terms.len()));
            }
        }
        order.sort_unstable();
        let unmodelled = order.iter().map(|&index| set.counters[index].symbol.clone()).collect();
        Ok(Self { format: set.format, slots, terms, unmodelled })
    }

    /// Advances the raw counters by an interval in which the GPU did `done`.
    ///
    /// Rounding every slot with the same `dither`, from 0 to 1, is unbiased for rare events and
    /// keeps order: hits never pass accesses, however short the interval.
    pub fn count(&self, done: &Mix, dither: f64, counters: &mut [u64; MAX_SLOTS]) {
        let mut start = 0;
        for &(slot, end) in &self.slots {
            let events = self.terms[start..end]
                .iter()
                .fold(dither, |sum, &(quantity, weight)| sum + weight * done.0[quantity]);
            counters[slot] = counters[slot].wrapping_add(events as i64 as u64);
            start = end;
        }
    }
}

struct Solver<'a> {
    counters: &'a [Counter],
    evaluator: Evaluator,
    /// The slots under each counter, other than time and clock.
    slots_read: Vec<Vec<usize>>,
    /// Time and clock at [`PROBE`], and nothing else counted.
    baseline: [u64; MAX_SLOTS],
    mixes: [Option<Mix>; MAX_SLOTS],
}

impl<'a> Solver<'a> {
    fn new(set: &'a MetricSet, device: &Device) -> Result<Self, MetricsError> {
        let mut slots_read: Vec<Vec<usize>> = Vec::new();
        let position = |symbol: &str| set.counters.iter().position(|c| c.symbol == symbol);
        for counter in &set.counters {
            let mut slots = Vec::new();
            for leaf in counter.expression.leaves() {
                match leaf {
                    Expr::Raw(raw) => slots.extend(set.format.slot(*raw)),
                    Expr::Counter(symbol) => {
                        let earlier = position(symbol).and_then(|index| slots_read.get(index));
                        slots.extend(earlier.into_iter().flatten());
                    }
                    _ => {}
                }
            }
            slots.sort_unstable();
            slots.dedup();
            slots_read.push(slots);
        }

        // Haswell has no clock in the report's header: each set wires it to an ordinary slot.
        let clock = set.format.slots().position(|raw| raw.bank == Bank::GpuClock).or_else(|| {
            position("GpuCoreClocks").and_then(|index| slots_read[index].first().copied())
        });
        let (mut baseline, mut mixes) = ([0; MAX_SLOTS], [None; MAX_SLOTS]);
        baseline[ReportFormat::TIME_SLOT] = PROBE;
        if let Some(slot) = clock {
            baseline[slot] = PROBE;
            mixes[slot] = Some(Quantity::Clock.into());
        }
        slots_read.iter_mut().for_each(|slots| slots.retain(|&slot| baseline[slot] == 0));
        let evaluator = Evaluator::new(set, device)?;
        Ok(Self { counters: &set.counters, evaluator, slots_read, baseline, mixes })
    }

    /// Makes a counter read `target`, sharing it evenly between its slots. Slots that another
    /// counter has already settled stay as they are.
    fn solve(&mut self, index: usize, target: Mix) {
        let slots = &self.slots_read[index];
        if slots.iter().any(|&slot| self.mixes[slot].is_some()) {
            return;
        }
        let mut deltas = self.baseline;
        slots.iter().for_each(|&slot| deltas[slot] = PROBE);
        let reading = self.evaluator.evaluate(&deltas)[index].or_nan();
        // What the counter reads for one event a clock in each slot.
        let gain =
            reading / if self.counters[index].unit.is_percent() { 100.0 } else { PROBE as f64 };
        if gain > 0.0 {
            slots.iter().for_each(|&slot| self.mixes[slot] = Some(target * gain.recip()));
        }
    }
}
