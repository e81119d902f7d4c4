//! The sources that every recording samples. A new one is a file here and a line in the list.

mod clients;
mod sensor_names;
mod sensors;
mod simulated_zones;

use crate::sampler::StartSampler;
pub(crate) use sensor_names::is_sensor;

/// The samples of the first are the intervals of a recording of sensors alone.
pub(crate) const ALL: &[StartSampler] = &[sensors::start, clients::start, simulated_zones::start];
