//! Turns the engine times of the GPU's clients into how busy each process keeps it.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use oascope_capture::{Process, SampledCounter};
use oascope_device::ClientSampler;

use crate::sampler::{Sampled, Sampler, Simulation, Target};

/// Gives `None` while the GPU is to be left asleep.
type Read = Box<dyn FnMut() -> Option<Vec<Reading>> + Send>;

struct Clients {
    read: Read,
    meter: Meter,
}

pub fn start(target: &Target) -> Option<Box<dyn Sampler>> {
    let read: Read = match *target {
        Target::Gpu(adapter) => {
            let mut sampler = ClientSampler::new(adapter);
            Box::new(move || read_fdinfo(&mut sampler))
        }
        Target::Simulation(simulation) => {
            let simulation = simulation.clone();
            Box::new(move || Some(read_simulator(&simulation)))
        }
    };
    Some(Box::new(Clients { read, meter: Meter::default() }))
}

impl Sampler for Clients {
    fn sample(&mut self, cpu_ns: u64) -> Sampled {
        let values = (self.read)().map(|readings| self.meter.sample(cpu_ns, readings.into_iter()));
        Sampled { values, zones: Vec::new() }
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
    /// If it is new, all its time lies in this sample.
    is_found_promptly: bool,
}

#[derive(Default)]
struct Meter {
    cpu_ns: u64,
    busy_ns: HashMap<(u64, &'static str), u64>,
}

impl Meter {
    /// Covers the time since the last sample, which is unknown for a client that was found late.
    fn sample(
        &mut self,
        cpu_ns: u64,
        readings: impl Iterator<Item = Reading>,
    ) -> Vec<(Arc<SampledCounter>, f64)> {
        let before = std::mem::replace(self, Meter { cpu_ns, ..Meter::default() });
        let elapsed_ns = cpu_ns.saturating_sub(before.cpu_ns).max(1);
        let mut percents = BTreeMap::new();
        for Reading { client, pid, process, engine, engine_count, busy_ns, is_found_promptly } in
            readings
        {
            let earlier_ns = before.busy_ns.get(&(client, engine)).copied();
            // The kernel allows a time to step back for a while, and asks readers to keep the larger.
            let busy_ns = busy_ns.max(earlier_ns.unwrap_or(0));
            self.busy_ns.insert((client, engine), busy_ns);
            if busy_ns > 0 {
                let capacity_ns = elapsed_ns as f64 * f64::from(engine_count.max(1));
                let added_ns = earlier_ns.or(is_found_promptly.then_some(0)).map(|ns| busy_ns - ns);
                *percents.entry((pid, process, engine)).or_insert(0.0) +=
                    added_ns.map_or(f64::NAN, |ns| 100.0 * ns as f64 / capacity_ns);
            }
        }
        let values = percents.into_iter().map(|((pid, name, engine), percent)| {
            (Arc::new(SampledCounter::of_client(Process { pid, name }, engine)), percent)
        });
        values.collect()
    }
}

fn read_fdinfo(sampler: &mut ClientSampler) -> Option<Vec<Reading>> {
    let readings = sampler.sample()?.into_iter().flat_map(|client| {
        client.engines.into_iter().map(move |time| Reading {
            client: client.id,
            pid: client.pid,
            process: client.process.clone(),
            engine: time.class,
            engine_count: time.engine_count,
            busy_ns: time.busy_ns,
            is_found_promptly: client.is_found_promptly,
        })
    });
    Some(readings.collect())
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
            is_found_promptly: true,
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
            is_found_promptly: client < 2,
            busy_ns,
        });
        meter.sample(cpu_ns, readings).iter().map(|value| value.1).collect()
    }

    #[test]
    fn a_process_is_the_sum_of_its_connections_over_the_engines_of_a_class() {
        let meter = &mut Meter::default();
        percents(meter, 1000, &[900]);
        assert_eq!(percents(meter, 1100, &[950, 20]), [35.0]);
        assert_eq!(percents(meter, 1200, &[1000, 120]), [75.0]);
    }

    #[test]
    fn a_client_that_was_found_late_is_unknown_for_one_sample() {
        let meter = &mut Meter::default();
        percents(meter, 1000, &[0, 0]);
        assert!(percents(meter, 1100, &[0, 0, 900])[0].is_nan());
        assert_eq!(percents(meter, 1200, &[0, 0, 1000]), [50.0]);
    }

    #[test]
    fn a_time_that_steps_back_is_not_counted_twice() {
        let meter = &mut Meter::default();
        percents(meter, 0, &[500]);
        assert_eq!(percents(meter, 100, &[400]), [0.0]);
        assert_eq!(percents(meter, 200, &[600]), [50.0]);
    }
}
