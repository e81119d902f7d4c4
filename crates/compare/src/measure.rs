//! From the reports of a side to an estimate of each counter.

use std::collections::{HashMap, HashSet};

use oascope_capture::{CounterInfo, Grouping, Row, Selection, Totals};
use oascope_metrics::{Kind, Value, format_duration};

use crate::energy::{ENERGY, ENERGY_SYMBOLS, EnergyMeasure};
use crate::estimate::{Estimate, FINEST_BLOCKS};
use crate::{Basis, CompareError, Run, Side};

const CLOCK_SYMBOLS: [&str; 3] = ["GpuCoreClocks", "GRBM_COUNT", "GRBM_GUI_ACTIVE"];
/// How much finer a run is cut when its work is bunched into a few of the blocks.
const REFINEMENT: usize = 32;
/// Samples miss a little at each end of a run.
const MIN_SAMPLED_SHARE: f64 = 0.9;
const SAMPLES_IN_A_BLOCK: usize = 2;
/// Of a value that is spread evenly over a unit.
const ROUNDING_VARIANCE: f64 = 1.0 / 12.0;

pub(crate) struct MeasuredSide<'a> {
    pub runs: Vec<MeasuredRun<'a>>,
}

pub(crate) struct MeasuredRun<'a> {
    pub run: &'a Run<'a>,
    pub total: Row,
    selection: Selection,
    /// By lower-case symbol.
    positions: HashMap<String, usize>,
    clock: Option<usize>,
    /// For a side's only run: each block by itself, and everything but that block.
    blocks: Vec<(Row, Row)>,
    /// The same for sampled counters, whose blocks must be longer than a sample to vary as a run does.
    sampled_blocks: Vec<(Row, Row)>,
    /// The length of the window, or of its zones, over the part of that which was measured.
    stretch: f64,
    energy: Vec<EnergyMeasure>,
}

/// A counter on one side, in the unit of `info`.
pub(crate) struct Reading<'a> {
    pub info: &'a CounterInfo,
    pub estimate: Estimate,
}

impl<'a> MeasuredSide<'a> {
    pub fn new(
        side: &'a Side<'a>,
        symbols: &[String],
        counts: Basis,
    ) -> Result<MeasuredSide<'a>, CompareError> {
        let runs = side.runs.iter().map(|run| MeasuredRun::new(run, symbols, side.runs.len() == 1));
        let runs: Vec<_> = runs.collect::<Result<_, _>>()?;
        match runs.iter().find(|run| counts == Basis::PerClock && run.clock.is_none()) {
            Some(unclocked) => Err(CompareError::NoClocks { run: unclocked.run.name() }),
            None => Ok(MeasuredSide { runs }),
        }
    }

    /// The error completes "the counter is …".
    pub fn read(&self, symbol: &str, counts: Basis) -> Result<Reading<'_>, String> {
        let first = self.runs[0].read(symbol, counts)?;
        if self.runs.len() == 1 {
            return Ok(first);
        }
        let values =
            self.runs.iter().map(|run| Ok(run.read(symbol, counts)?.like(first.info)?.value));
        let estimate = Estimate::across_runs(&values.collect::<Result<Vec<_>, String>>()?);
        // Runs of one length are all cut at the same place, so their spread does not show this.
        let edges = self.runs[0].edge_variance(estimate.value, basis_of(first.info.kind, counts));
        Ok(Reading { estimate: estimate.with_more_variance(edges), ..first })
    }
}

impl<'a> MeasuredRun<'a> {
    fn new(
        run: &'a Run<'a>,
        symbols: &[String],
        in_blocks: bool,
    ) -> Result<MeasuredRun<'a>, CompareError> {
        let capture = run.capture;
        // Resolving the formulas takes longer than all the rest does on a warm index.
        let measured: HashSet<&str> = run.measured_symbols().chain(ENERGY_SYMBOLS).collect();
        let wants_energy = symbols.iter().any(|symbol| ENERGY_SYMBOLS.contains(&symbol.as_str()));
        let needs_formulas = symbols.iter().any(|symbol| !measured.contains(symbol.as_str()));
        let selection =
            if needs_formulas { capture.select_all() } else { capture.select_measured() };
        let blocks =
            if in_blocks { cut_finely(run, &selection)? } else { cut(run, &selection, 1)? };
        if blocks.is_empty() && run.window.within.is_some() {
            return Err(capture.lack_of_rows(&run.window, Grouping::Total).into());
        } else if blocks.is_empty() {
            return Err(CompareError::EmptyRun {
                run: run.name(),
                length: format_duration(capture.info().duration_ns),
            });
        }
        let evaluate = |totals: &Totals| capture.evaluate(&selection, totals);
        let each_with_rest = |blocks: &[Totals]| {
            let with_rest = |(index, block)| {
                (
                    evaluate(block),
                    evaluate(&sum(blocks[..index].iter().chain(&blocks[index + 1..]))),
                )
            };
            blocks.iter().enumerate().filter(|_| blocks.len() > 1).map(with_rest).collect()
        };
        let mut sampled_blocks = Vec::new();
        if in_blocks && (0..selection.counters().len()).any(|at| selection.rests_on_samples(at)) {
            let samples = sum(&cut(run, &selection, 1)?).samples() as usize;
            sampled_blocks =
                cut(run, &selection, (samples / SAMPLES_IN_A_BLOCK).min(FINEST_BLOCKS))?;
        }
        let symbols = selection.counters().iter().map(|counter| counter.symbol.to_lowercase());
        let positions: HashMap<String, usize> =
            symbols.zip(0..selection.counters().len()).rev().collect();
        let window_ns = run.end_ns().saturating_sub(run.window.from_ns).max(1);
        let total = evaluate(&sum(&blocks));
        let (whole_ns, measured_ns) = match capture.time_within_ns(&run.window)? {
            Some(zones_ns) if capture.info().table.is_none() => (zones_ns, total.measured_ns),
            _ => (window_ns, window_ns.saturating_sub(run.lost_ns())),
        };
        let energy = selection.counters().iter().find(|it| wants_energy && it.symbol == ENERGY);
        Ok(MeasuredRun {
            energy: energy.map_or(Ok(Vec::new()), |it| EnergyMeasure::all_of(run, it))?,
            run,
            total,
            blocks: each_with_rest(&blocks),
            sampled_blocks: each_with_rest(&sampled_blocks),
            clock: CLOCK_SYMBOLS
                .iter()
                .find_map(|symbol| positions.get(&symbol.to_lowercase()).copied()),
            stretch: whole_ns as f64 / measured_ns.max(1) as f64,
            positions,
            selection,
        })
    }

    fn position(&self, symbol: &str) -> Option<usize> {
        let loose = *self.positions.get(&symbol.to_lowercase())?;
        let counters = self.selection.counters();
        if counters[loose].symbol == symbol {
            return Some(loose);
        }
        counters.iter().position(|counter| counter.symbol == symbol).or(Some(loose))
    }

    pub fn read(&self, symbol: &str, counts: Basis) -> Result<Reading<'_>, String> {
        if let Some(measure) = self.energy.iter().find(|it| it.info.symbol == symbol) {
            if basis_of(measure.info.kind, counts) == Basis::PerFrame {
                return Err("unknown where only whole frames are compared".to_owned());
            }
            let total = self.read(ENERGY, Basis::PerRun)?.estimate;
            return Ok(Reading { info: &measure.info, estimate: measure.given_total(total) });
        }
        let Some(index) = self.position(symbol) else { return Err(self.absence(symbol)) };
        let info = &self.selection.counters()[index];
        let basis = basis_of(info.kind, counts);
        let warnings = &self.run.capture.info().warnings;
        if basis == Basis::PerRun
            && self.run.window.to_ns.is_none_or(|to_ns| to_ns > self.run.end_ns())
            && warnings.iter().any(|warning| warning.kind == "truncated")
        {
            return Err(format!(
                "unknown for the whole of {}, which is cut short",
                self.run.name()
            ));
        }
        // A sensor falls silent when the GPU sleeps, so the rest of the run cannot stand for that time.
        let is_partial = self.total.sampled_share(index) < MIN_SAMPLED_SHARE;
        if basis == Basis::PerRun && is_partial && self.selection.rests_on_samples(index) {
            return Err(format!("unknown for a part of {}", self.run.name()));
        }
        let value_in = |row: &Row| self.value(row, index, basis);
        let value =
            value_in(&self.total).ok_or_else(|| format!("unknown in {}", self.run.name()))?;

        let is_sampled = self.selection.rests_on_samples(index);
        let blocks = if is_sampled { &self.sampled_blocks } else { &self.blocks };
        let estimate = if basis == Basis::PerRun {
            let parts: Vec<f64> =
                blocks.iter().map(|(block, _)| value_in(block).unwrap_or(0.0)).collect();
            Estimate::sum_of(value, &parts).with_more_variance(self.edge_variance(value, basis))
        } else if let (Basis::PerFrame, Some(frames)) = (basis, &self.run.frames) {
            // Leaving out a block leaves out its frames too.
            let starts_ns = blocks.iter().skip(1).map(|(block, _)| block.start_ns);
            let (all, mut passed) = (frames.count() as f64, 0.0);
            let without =
                blocks.iter().zip(starts_ns.chain([u64::MAX])).map(|((_, rest), end_ns)| {
                    let before = std::mem::replace(&mut passed, frames.count_until(end_ns));
                    value_in(rest).unwrap_or(f64::NAN) * all / (all - (passed - before))
                });
            Estimate::within_run(value, &Vec::from_iter(without))
                .with_more_variance(self.edge_variance(value, basis))
        } else {
            let without: Vec<f64> =
                blocks.iter().map(|(_, rest)| value_in(rest).unwrap_or(f64::NAN)).collect();
            let is_rounded =
                basis == Basis::AsIs && matches!(self.total.values[index], Value::Int(1..));
            Estimate::within_run(value, &without).with_more_variance(if is_rounded {
                ROUNDING_VARIANCE
            } else {
                0.0
            })
        };
        Ok(Reading { info, estimate })
    }

    /// Each end of a recording falls anywhere within a sampling period, which blurs a total. A table's rows are whole.
    fn edge_variance(&self, value: f64, basis: Basis) -> f64 {
        let is_blurred = matches!(basis, Basis::PerRun | Basis::PerFrame)
            && self.run.capture.info().table.is_none();
        let per_interval = if is_blurred { value / self.total.intervals as f64 } else { 0.0 };
        2.0 * ROUNDING_VARIANCE * per_interval.powi(2)
    }

    fn value(&self, row: &Row, index: usize, basis: Basis) -> Option<f64> {
        // A counter of a set that took turns with others stands for the time in between too.
        let whole = |index: usize| Some(row.values[index].as_f64()? / row.sampled_share(index));
        let value = match basis {
            Basis::AsIs => row.values[index].as_f64()?,
            Basis::PerSecond => row.per_second(index)?,
            Basis::PerClock => whole(index)? / whole(self.clock?)?,
            Basis::PerRun => whole(index)? * self.stretch,
            Basis::PerFrame => {
                whole(index)? * self.stretch / self.run.frames.as_ref()?.count() as f64
            }
            Basis::PerRow | Basis::SameWork => whole(index)? / row.intervals as f64,
        };
        value.is_finite().then_some(value)
    }

    fn absence(&self, symbol: &str) -> String {
        let mut counters = self.run.capture.counters().iter();
        let listed = counters.find(|counter| counter.symbol.eq_ignore_ascii_case(symbol));
        match listed.and_then(|counter| counter.unavailable.as_ref()) {
            Some(reason) => {
                format!("not available in {} ({})", self.run.name(), reason.trim_end_matches('.'))
            }
            None => format!("not in {}", self.run.name()),
        }
    }
}

impl Reading<'_> {
    /// The estimate in the unit of `other`, which is the same counter in another file.
    pub fn like(&self, other: &CounterInfo) -> Result<Estimate, String> {
        if self.info.kind != other.kind {
            return Err("a count in one file and a ratio or a length in another".to_owned());
        }
        let ((factor, base), (other_factor, other_base)) =
            (self.info.unit.base(), other.unit.base());
        let is_physical = |base| matches!(base, "s" | "Hz" | "B" | "B/s" | "%");
        if base == other_base {
            Ok(self.estimate.scaled(factor / other_factor))
        } else if is_physical(base) && is_physical(other_base) {
            Err(format!("in {} in one file and in {} in another", other.unit, self.info.unit))
        } else {
            Ok(self.estimate)
        }
    }
}

pub(crate) fn basis_of(kind: Kind, counts: Basis) -> Basis {
    match kind {
        Kind::Count => counts,
        Kind::Ratio => Basis::AsIs,
        Kind::Duration if counts == Basis::PerFrame => counts,
        Kind::Duration => Basis::PerRun,
    }
}

/// The blocks that hold anything, of `count` equal ones.
fn cut(run: &Run, selection: &Selection, count: usize) -> Result<Vec<Totals>, CompareError> {
    if run.window.from_ns > run.end_ns() {
        return Ok(Vec::new());
    }
    let mut window = run.window.clone();
    window.to_ns = window.to_ns.filter(|&to_ns| to_ns < run.capture.info().duration_ns);
    let mut blocks = run.capture.blocks(selection, &window, count)?;
    blocks.retain(|block| block.intervals() > 0);
    Ok(blocks)
}

fn cut_finely(run: &Run, selection: &Selection) -> Result<Vec<Totals>, CompareError> {
    let blocks = cut(run, selection, FINEST_BLOCKS)?;
    if blocks.len() >= FINEST_BLOCKS / 2 || blocks.iter().all(|block| block.intervals() == 1) {
        return Ok(blocks);
    }
    let slivers = cut(run, selection, FINEST_BLOCKS * REFINEMENT)?;
    let count = slivers.len().min(FINEST_BLOCKS);
    let edge = |block: usize| block * slivers.len() / count;
    Ok((0..count).map(|block| sum(&slivers[edge(block)..edge(block + 1)])).collect())
}

fn sum<'a>(blocks: impl IntoIterator<Item = &'a Totals>) -> Totals {
    let mut total = Totals::default();
    blocks.into_iter().for_each(|block| total.add(block));
    total
}
