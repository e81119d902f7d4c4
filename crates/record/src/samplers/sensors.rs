//! Power, heat, frequency, throttling and memory.

use std::collections::HashMap;
use std::sync::Arc;

use oascope_capture::{Lack, SampledCounter};
use oascope_device::{Readings, Scope, Sensor, Sensors};
use oascope_sim::Vitals;

use super::sensor_names::describe;
use crate::sampler::{Sampled, Sampler, Target};

/// The end of a recording can follow a sample closely. So short a stretch tells nothing, and is left out.
const MIN_SAMPLE_NS: u64 = 50_000_000;

struct SensorSampler {
    /// Takes the nanoseconds since its last call.
    read: Box<dyn FnMut(u64) -> Readings + Send>,
    min_sample_ns: u64,
    last_cpu_ns: Option<u64>,
    has_sampled: bool,
    counters: HashMap<Sensor, Arc<SampledCounter>>,
    /// The reason that was last given for each.
    lacks: HashMap<Sensor, &'static str>,
    new_lacks: Vec<Lack>,
}

pub fn start(target: &Target) -> Option<Box<dyn Sampler>> {
    let (read, min_sample_ns): (Box<dyn FnMut(u64) -> Readings + Send>, _) = match *target {
        Target::Gpu(adapter) => {
            let mut sensors = Sensors::new(adapter);
            (Box::new(move |elapsed_ns| sensors.read(elapsed_ns)), MIN_SAMPLE_NS)
        }
        Target::Simulation(simulation) => {
            let simulation = simulation.clone();
            let read = move |elapsed_ns| {
                let vitals = simulation.simulator().take_vitals();
                vitals.map(|vitals| simulated(vitals, elapsed_ns)).unwrap_or_default()
            };
            (Box::new(read), 0)
        }
    };
    Some(Box::new(SensorSampler {
        read,
        min_sample_ns,
        last_cpu_ns: None,
        has_sampled: false,
        counters: HashMap::new(),
        lacks: HashMap::new(),
        new_lacks: Vec::new(),
    }))
}

impl Sampler for SensorSampler {
    fn sample(&mut self, cpu_ns: u64) -> Sampled {
        let elapsed_ns = cpu_ns.saturating_sub(self.last_cpu_ns.unwrap_or(cpu_ns));
        if self.has_sampled && elapsed_ns < self.min_sample_ns {
            return Sampled::default();
        }
        self.has_sampled = self.last_cpu_ns.replace(cpu_ns).is_some();
        let Readings { values, lacks } = (self.read)(elapsed_ns);
        for (sensor, reason) in lacks {
            if self.lacks.insert(sensor.clone(), reason) != Some(reason) {
                self.new_lacks.push(Lack { counter: describe(&sensor), reason: reason.to_owned() });
            }
        }
        let values = values.into_iter().map(|(sensor, value)| {
            let counter = self.counters.entry(sensor).or_insert_with_key(|it| describe(it).into());
            (counter.clone(), value)
        });
        Sampled { values: Some(values.collect()), ..Sampled::default() }
    }

    fn take_lacks(&mut self) -> Vec<Lack> {
        std::mem::take(&mut self.new_lacks)
    }
}

fn simulated(vitals: Vitals, elapsed_ns: u64) -> Readings {
    let values = vec![
        (Sensor::Power(Scope::Chip), vitals.watts),
        (Sensor::Energy(Scope::Chip), vitals.watts * elapsed_ns as f64 / 1e9),
        (Sensor::PowerLimit, vitals.limit_watts),
        (Sensor::Temperature, vitals.celsius),
        (Sensor::ActualFrequency(0), vitals.actual_hz),
        (Sensor::RequestedFrequency(0), vitals.requested_hz),
        (Sensor::Throttled, vitals.throttled_percent),
        (Sensor::ThrottledBy("thermal".to_owned()), vitals.throttled_percent),
        (Sensor::MemoryUsed, vitals.memory_used_bytes),
    ];
    Readings { values, lacks: Vec::new() }
}
