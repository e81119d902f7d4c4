//! Turns the engine times of the GPU's clients into how busy each process keeps it.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use oascope_capture::{Process, SampledCounter};
use oascope_device::ClientSampler;

use crate::sampler::{Sampled, Sampler, Simulation, Target};

struct Clients {
    read: Box<dyn FnMut() -> Vec<Reading> + Send>,
    meter: Meter,
}

pub fn start(target: &Target) -> Option<Box<dyn Sampler>> {
    let read: Box<dyn FnMut() -> Vec<Reading> + Send> = match *target {
        Target::Gpu(gpu) => {
            let mut sampler = gpu.client_sampler();
            Box::new(move || read_fdinfo(&mut sampler))
        }
        Target::Simulation(simulation) => {
            let simulation = simulation.clone();
            Box::new(move || read_simulator(&simulation))
        }
    };
    Some(Box::new(Clients { read, meter: Meter::default() }))
}

impl Sampler for Clients {
    fn sample(&mut self, cpu_ns: u64) -> Sampled {
        let values = self.meter.sample(cpu_ns, (self.read)().into_iter());
        Sampled { values: Some(values), zones: Vec::new() }
    }
}

/// One connection's time so far on one class of engines.
struct Reading {
    client: u64,
    pid: u32,
    process: String,
    engine: &'static str,
    engine_count: u32,
    busy_ns: u64,
}

#[derive(Default)]
struct Meter {
    cpu_ns: u64,
    busy_ns: HashMap<(u64, &'static str), u64>,
}

impl Meter {
    /// Covers the time since the last sample, which is unknown for a client that is new.
    fn sample(
        &mut self,
        cpu_ns: u64,
        readings: impl Iterator<Item = Reading>,
    ) -> Vec<(Arc<SampledCounter>, f64)> {
        let before = std::mem::replace(self, Meter { cpu_ns, ..Meter::default() });
        let elapsed_ns = cpu_ns.saturating_sub(before.cpu_ns).max(1);
        let mut percents = BTreeMap::new();
        for Reading { client, pid, process, engine, engine_count, busy_ns } in readings {
            let earlier_ns = before.busy_ns.get(&(client, engine)).copied();
            // The kernel allows a time to step back for a while, and asks readers to keep the larger.
            let busy_ns = busy_ns.max(earlier_ns.unwrap_or(0));
            self.busy_ns.insert((client, engine), busy_ns);
            if let Some(earlier_ns) = earlier_ns.filter(|_| busy_ns > 0) {
                let capacity_ns = elapsed_ns as f64 * f64::from(engine_count.max(1));
                *percents.entry((pid, process, engine)).or_insert(0.0) +=
                    100.0 * (busy_ns - earlier_ns) as f64 / capacity_ns;
            }
        }
        let values = percents.into_iter().map(|((pid, name, engine), percent)| {
            (Arc::new(SampledCounter::of_client(Process { pid, name }, engine)), percent)
        });
        values.collect()
    }
}

fn read_fdinfo(sampler: &mut ClientSampler) -> Vec<Reading> {
    let readings = sampler.sample().into_iter().flat_map(|client| {
        client.engines.into_iter().map(move |time| Reading {
            client: client.id,
            pid: client.pid,
            process: client.process.clone(),
            engine: time.class,
            engine_count: time.engine_count,
            busy_ns: time.busy_ns,
        })
    });
    readings.collect()
}

fn read_simulator(simulation: &Simulation) -> Vec<Reading> {
    let readings = simulation.simulator().clients().into_iter().flat_map(|client| {
        let times = [
            ("render", client.render_ns),
            ("compute", client.compute_ns),
            ("copy", client.copy_ns),
        ];
        times.map(|(engine, busy_ns)| Reading {
            client: client.pid.into(),
            pid: client.pid,
            process: client.name.to_owned(),
            engine,
            engine_count: 1,
            busy_ns,
        })
    });
    readings.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The percentages of one process with two video engines, from each connection's time.
    fn percents(meter: &mut Meter, cpu_ns: u64, times_ns: &[u64]) -> Vec<f64> {
        let readings = (0..).zip(times_ns).map(|(client, &busy_ns)| Reading {
            client,
            pid: 7,
            process: "player".into(),
            engine: "video",
            engine_count: 2,
            busy_ns,
        });
        meter.sample(cpu_ns, readings).iter().map(|value| value.1).collect()
    }

    #[test]
    fn a_process_is_the_sum_of_its_connections_over_the_engines_of_a_class() {
        let meter = &mut Meter::default();
        assert_eq!(percents(meter, 1000, &[900]), [0.0; 0]);
        assert_eq!(percents(meter, 1100, &[950, 800]), [25.0]);
        assert_eq!(percents(meter, 1200, &[1000, 900]), [75.0]);
    }

    #[test]
    fn a_time_that_steps_back_is_not_counted_twice() {
        let meter = &mut Meter::default();
        percents(meter, 0, &[500]);
        assert_eq!(percents(meter, 100, &[400]), [0.0]);
        assert_eq!(percents(meter, 200, &[600]), [50.0]);
    }
}
