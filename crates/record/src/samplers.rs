//! The sources that every recording samples. A new one is a file here and a line in the list.

mod clients;
mod simulated_zones;

use crate::sampler::StartSampler;

pub(crate) const ALL: &[StartSampler] = &[clients::start, simulated_zones::start];
