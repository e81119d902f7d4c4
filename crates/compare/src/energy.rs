//! The energy of a whole run and of a frame. `GpuEnergy` itself is a count, so it is compared as a rate.

use oascope_capture::CounterInfo;
use oascope_metrics::Kind;

use crate::estimate::Estimate;
use crate::{CompareError, Run};

pub(crate) const ENERGY: &str = "GpuEnergy";
const PER_RUN: &str = "GpuEnergyPerRun";
const PER_FRAME: &str = "GpuEnergyPerFrame";
pub(crate) const ENERGY_SYMBOLS: [&str; 2] = [PER_RUN, PER_FRAME];

pub(crate) struct EnergyMeasure {
    pub info: CounterInfo,
    /// What the run's energy is multiplied by, and that factor's relative variance.
    factor: f64,
    relative_variance: f64,
}

impl EnergyMeasure {
    /// That of a frame only where the run has some.
    pub fn all_of(run: &Run, energy: &CounterInfo) -> Result<Vec<EnergyMeasure>, CompareError> {
        let measure = |symbol: &str, name: &str, kind, (factor, relative_variance)| {
            let (symbol, name) = (symbol.to_owned(), name.to_owned());
            let info = CounterInfo { symbol, name, kind, as_rate: false, ..energy.clone() };
            EnergyMeasure { info, factor, relative_variance }
        };
        // Like a duration, it is compared as the total of a run whatever counts are divided by.
        let per_run = measure(PER_RUN, "Energy per run", Kind::Duration, (1.0, 0.0));
        let per_frame = share_of_a_frame(run)?
            .map(|it| measure(PER_FRAME, "Energy per frame", Kind::Ratio, it));
        Ok([per_run].into_iter().chain(per_frame).collect())
    }

    pub fn given_total(&self, total: Estimate) -> Estimate {
        let scaled = total.scaled(self.factor);
        scaled.with_more_variance(self.relative_variance * scaled.value.powi(2))
    }
}

/// The part of the run that a frame takes on average, and its relative variance.
fn share_of_a_frame(run: &Run) -> Result<Option<(f64, f64)>, CompareError> {
    let frames = run.capture.frames(&run.window)?;
    let Some(frames) = frames.first().filter(|frames| frames.count() >= 2) else { return Ok(None) };
    let lengths_ns = frames.chosen().iter().map(|frame| (frame.end_ns - frame.start_ns) as f64);
    let mean = Estimate::across_runs(&Vec::from_iter(lengths_ns));
    let variance = mean.noise.map_or(0.0, |noise| noise.variance);
    let run_ns = run.end_ns() - run.window.from_ns;
    Ok(Some((mean.value / run_ns as f64, variance / mean.value.powi(2))))
}
