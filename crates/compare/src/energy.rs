//! The energy of a whole run and of a frame. `GpuEnergy` itself is a count, so it is compared as a rate.

use oascope_capture::{CounterInfo, TrackRole};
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

/// The part of the run that a frame takes on average, and its relative variance. The frames are those of the process
/// that has the most.
fn share_of_a_frame(run: &Run) -> Result<Option<(f64, f64)>, CompareError> {
    let (from_ns, to_ns) = (run.window.from_ns, run.end_ns());
    let mut starts_ns = Vec::new();
    for track in run.capture.zone_tracks()?.iter().filter(|it| it.role == TrackRole::Frames) {
        let frames = run.capture.zones(&track.id, &run.window, None)?.zones.into_iter();
        let starts: Vec<u64> =
            frames.map(|frame| frame.start_ns).filter(|&ns| ns > from_ns && ns < to_ns).collect();
        starts_ns = std::cmp::max_by_key(starts_ns, starts, Vec::len);
    }
    starts_ns.sort_unstable();
    let lengths_ns: Vec<f64> = starts_ns.windows(2).map(|two| (two[1] - two[0]) as f64).collect();
    if lengths_ns.len() < 2 {
        return Ok(None);
    }
    let mean = Estimate::across_runs(&lengths_ns);
    let variance = mean.noise.map_or(0.0, |noise| noise.variance);
    Ok(Some((mean.value / (to_ns - from_ns) as f64, variance / mean.value.powi(2))))
}
