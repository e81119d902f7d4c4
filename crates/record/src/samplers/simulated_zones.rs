//! The simulator's frames, passes and kernels.

use std::sync::Arc;

use oascope_capture::RecordedZone;
use oascope_sim::Zone;

use crate::sampler::{Sampled, Sampler, Simulation, Target};

struct SimulatedZones(Simulation);

pub fn start(target: &Target) -> Option<Box<dyn Sampler>> {
    let Target::Simulation(simulation) = *target else { return None };
    Some(Box::new(SimulatedZones(simulation.clone())))
}

impl Sampler for SimulatedZones {
    fn sample(&mut self, _: u64) -> Sampled {
        let first_ns = self.0.first_cpu_ns;
        let mut zones = self.0.simulator().take_zones();
        if self.0.runs_command {
            zones.clear();
        }
        let zones = zones.into_iter().map(|Zone { label, time_ns }| RecordedZone {
            label: Arc::new(label),
            cpu_ns: first_ns + time_ns.start..first_ns + time_ns.end,
        });
        Sampled { values: None, zones: zones.collect() }
    }
}
