//! A value with its uncertainty, from the spread between runs or between the blocks of one run.

/// A run is cut into this many blocks, which are then joined until they look independent.
pub(crate) const FINEST_BLOCKS: usize = 64;
/// With fewer blocks than this, nothing can be said about how they depend on each other.
pub(crate) const MIN_BLOCKS: usize = 8;
const COARSEST_BLOCKS: usize = 4;
/// The 90th percentile of the normal distribution. Joining blocks needlessly costs little; failing to is a false claim.
const CORRELATION_ALARM: f64 = 1.28;
/// Neighbouring eighths of a run that agree this well mean a trend or a change of phase.
const DRIFT_CORRELATION: f64 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Estimate {
    pub value: f64,
    /// `None` where there is too little data.
    pub noise: Option<Noise>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Noise {
    /// Of the estimate, not of one observation.
    pub variance: f64,
    pub degrees_of_freedom: f64,
    pub drifts: bool,
}

impl Estimate {
    pub fn across_runs(values: &[f64]) -> Estimate {
        let count = values.len() as f64;
        let value = values.iter().sum::<f64>() / count;
        let squares: f64 = values.iter().map(|each| (each - value).powi(2)).sum();
        let noise = (values.len() > 1).then(|| Noise {
            variance: squares / (count - 1.0) / count,
            degrees_of_freedom: count - 1.0,
            drifts: false,
        });
        Estimate { value, noise }
    }

    /// The jackknife: `without[i]` is the value over everything but block `i`. It suits any equation, as no block
    /// needs a value of its own: a hit rate has none in a block where the GPU slept.
    pub fn within_run(value: f64, without: &[f64]) -> Estimate {
        let scale = 1.0 - 1.0 / without.len() as f64;
        let influences: Vec<f64> = without.iter().map(|rest| (value - rest) * scale).collect();
        let is_enough =
            influences.len() >= MIN_BLOCKS && influences.iter().all(|each| each.is_finite());
        Estimate { value, noise: is_enough.then(|| block_noise(&influences)) }
    }

    /// The uncertainty of a sum of `parts`, each of which could have come out like another.
    pub fn sum_of(value: f64, parts: &[f64]) -> Estimate {
        Estimate { value, noise: (parts.len() >= MIN_BLOCKS).then(|| block_noise(parts)) }
    }

    /// The mean of values that follow one another, and may be alike for that.
    pub fn mean_of(values: &[f64]) -> Estimate {
        let blocks = values.len().min(FINEST_BLOCKS);
        let edge = |block: usize| block * values.len() / blocks;
        let parts = (0..blocks).map(|block| &values[edge(block)..edge(block + 1)]);
        Estimate::ratio_of(&Vec::from_iter(
            parts.map(|part| (part.iter().sum(), part.len() as f64)),
        ))
    }

    /// The sum of the blocks' amounts over the sum of their counts.
    pub fn ratio_of(blocks: &[(f64, f64)]) -> Estimate {
        let (amount, count) =
            blocks.iter().fold((0.0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
        let without = blocks.iter().map(|block| (amount - block.0) / (count - block.1));
        Estimate::within_run(amount / count, &Vec::from_iter(without))
    }

    /// With a standard error of at least this share of the value.
    pub fn no_surer_than(self, share: f64) -> Estimate {
        let own = self.noise.map_or(0.0, |noise| noise.variance);
        self.with_more_variance(((share * self.value).powi(2) - own).max(0.0))
    }

    pub fn with_more_variance(self, variance: f64) -> Estimate {
        Estimate {
            noise: self.noise.map(|noise| Noise { variance: noise.variance + variance, ..noise }),
            ..self
        }
    }

    pub fn scaled(self, factor: f64) -> Estimate {
        let noise =
            self.noise.map(|noise| Noise { variance: noise.variance * factor * factor, ..noise });
        Estimate { value: self.value * factor, noise }
    }

    /// A single run, taken to vary at least as much as one of the `runs` behind `repeated`.
    pub fn varying_like_one_of(self, repeated: Estimate, runs: usize) -> Estimate {
        let growth =
            if repeated.value == 0.0 { 1.0 } else { (self.value / repeated.value).abs().max(1.0) };
        let own = self.noise.map_or(0.0, |noise| noise.variance);
        let borrow = |noise: Noise| Noise {
            variance: own.max(noise.variance * runs as f64 * growth * growth),
            ..noise
        };
        Estimate { noise: repeated.noise.map(borrow), ..self }
    }
}

/// Batch means. Blocks are doubled in length until neither they nor their halves follow their neighbours.
fn block_noise(influences: &[f64]) -> Noise {
    let is_correlated = |count: usize| {
        neighbour_correlation(&joined(influences, count)) + 1.0 / count as f64
            > CORRELATION_ALARM / (count as f64).sqrt()
    };
    let mut count = influences.len() / 2;
    while count / 2 >= COARSEST_BLOCKS && (is_correlated(count) || is_correlated(2 * count)) {
        count /= 2;
    }
    let blocks = joined(influences, count);
    let moment = |power| blocks.iter().map(|block| block.powi(power)).sum::<f64>();
    let most = count as f64 - 1.0;
    // A variance that rests on a few blocks, as with rare hitches, is less certain than their number suggests.
    // For normal blocks this ratio comes to about their number.
    let effective = 3.0 * moment(2).powi(2) / moment(4);
    // Correlation too weak to raise the alarm still adds to the variance.
    let leftover_correlation = (neighbour_correlation(&blocks) + 1.0 / count as f64).max(0.0);
    Noise {
        variance: moment(2) * count as f64 / most * (1.0 + 2.0 * leftover_correlation),
        degrees_of_freedom: effective.min(most),
        drifts: count < MIN_BLOCKS
            && influences.len() >= 4 * MIN_BLOCKS
            && neighbour_correlation(&joined(influences, MIN_BLOCKS)) > DRIFT_CORRELATION,
    }
}

/// Sums over `count` runs of neighbours, as deviations from the mean.
fn joined(influences: &[f64], count: usize) -> Vec<f64> {
    let mean = influences.iter().sum::<f64>() / influences.len() as f64;
    let edge = |block: usize| block * influences.len() / count;
    (0..count)
        .map(|block| influences[edge(block)..edge(block + 1)].iter().map(|each| each - mean).sum())
        .collect()
}

fn neighbour_correlation(deviations: &[f64]) -> f64 {
    let squares: f64 = deviations.iter().map(|each| each * each).sum();
    let products: f64 = deviations.windows(2).map(|pair| pair[0] * pair[1]).sum();
    if squares > 0.0 { products / squares } else { 0.0 }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::change::Change;

    #[test]
    fn the_spread_between_runs_is_the_standard_error() {
        let Estimate { value, noise } = Estimate::across_runs(&[9.0, 10.0, 14.0]);
        assert_eq!(
            (value, noise.unwrap().variance, noise.unwrap().degrees_of_freedom),
            (11.0, 7.0 / 3.0, 2.0)
        );
        assert_eq!(Estimate::across_runs(&[9.0]).noise, None);
    }

    #[test]
    fn correlated_and_periodic_blocks_do_not_look_like_changes() {
        let mut rng = rand_pcg::Pcg64Mcg::seed_from_u64(1);
        for (memory, swing) in [(0.0, 0.0), (0.5, 0.0), (0.8, 0.0), (0.8, 2.0)] {
            let mut run = || {
                let mut level = 0.0;
                let mut block = |index: usize| {
                    level = memory * level + rng.random_range(-1.0..1.0);
                    100.0 + level + if index.is_multiple_of(2) { swing } else { -swing }
                };
                let blocks: Vec<f64> = (0..2 * FINEST_BLOCKS).map(&mut block).collect();
                Estimate::mean_of(&blocks[FINEST_BLOCKS..])
            };
            let alarms =
                (0..2000).filter(|_| Change::between(run(), run()).is_above(0.0).is_some()).count();
            assert!(
                (20..=120).contains(&alarms),
                "{alarms} of 2000 with memory {memory} and swing {swing}"
            );
        }
    }

    #[test]
    fn a_trend_takes_the_longest_blocks_and_is_flagged() {
        let ramp: Vec<f64> = (0..FINEST_BLOCKS).map(|block| block as f64).collect();
        let noise = Estimate::mean_of(&ramp).noise.unwrap();
        assert_eq!((noise.degrees_of_freedom, noise.drifts), (COARSEST_BLOCKS as f64 - 1.0, true));
        assert_eq!(Estimate::mean_of(&ramp[..MIN_BLOCKS - 1]).noise, None);
    }
}
