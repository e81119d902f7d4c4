//! How one run differs from its workload's script, for trying comparisons against a known truth.

use std::fmt;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::Error;
use crate::passes::TEXTURE_UPLOAD;
use crate::workload::Script;

const MAX_RUN_NOISE_PERCENT: f64 = 10.0;
/// Sets these draws apart from the scene's, so that a seed's frames keep their pattern under any variation.
const SEED_MASK: u64 = 0x5851_f42d_4c95_7f2d;

/// The default changes nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Variation {
    /// A frame starts when the last one ends, as with vsync off.
    pub uncapped: bool,
    /// The standard deviation of a factor that the seed gives to all passes of a run. Each pass strays by half as much
    /// again. Both hold for the whole run, so they make no single frame late.
    pub run_noise_percent: f64,
    /// A pass or kernel, in any letter case, and by how many percent it is longer.
    pub longer_pass: Option<(String, f64)>,
}

impl Variation {
    /// What the length of each of the script's passes is multiplied by, and last that of its hitches, if it has any.
    pub(crate) fn factors(&self, script: &Script, seed: u64) -> Result<Vec<f64>, Error> {
        if !(0.0..=MAX_RUN_NOISE_PERCENT).contains(&self.run_noise_percent) {
            return Err(Error::BadRunNoise(self.run_noise_percent));
        }
        let mut rng = Pcg64Mcg::seed_from_u64(seed ^ SEED_MASK);
        // Twelve uniform draws add up to a nearly normal one, which has no wild tail.
        let mut stray = |percent: f64| {
            1.0 + percent / 100.0 * ((0..12).map(|_| rng.random::<f64>()).sum::<f64>() - 6.0)
        };
        let shared = stray(self.run_noise_percent);
        let works = script.passes.iter().map(|pass| pass.work);
        let mut names: Vec<&str> = works
            .chain(script.has_hitches.then_some(&TEXTURE_UPLOAD))
            .map(|work| work.name)
            .collect();
        let mut factors: Vec<f64> =
            names.iter().map(|_| shared * stray(self.run_noise_percent / 2.0)).collect();

        let Some((name, percent)) = &self.longer_pass else { return Ok(factors) };
        if !(-99.0..=10_000.0).contains(percent) {
            return Err(Error::BadPassChange(*percent));
        }
        let is_named = |known: &&str| known.eq_ignore_ascii_case(name);
        if !names.iter().any(is_named) {
            names.sort_unstable();
            names.dedup();
            return Err(Error::UnknownPass { name: name.clone(), known: names.join(", ") });
        }
        for (factor, _) in factors.iter_mut().zip(names).filter(|(_, known)| is_named(known)) {
            *factor *= 1.0 + percent / 100.0;
        }
        Ok(factors)
    }
}

/// Continues a description of the run: `, uncapped, Lighting +10 %`.
impl fmt::Display for Variation {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.uncapped {
            write!(out, ", uncapped")?;
        }
        if self.run_noise_percent > 0.0 {
            write!(out, ", run noise {} %", self.run_noise_percent)?;
        }
        self.longer_pass
            .iter()
            .try_for_each(|(name, percent)| write!(out, ", {name} {percent:+} %"))
    }
}
