//! Sources that are read now and then beside the reports.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use oascope_capture::{Lack, RecordedZone, Sample, SampledCounter};
use oascope_device::{Adapter, CpuClock};
use oascope_sim::Simulator;

use crate::queue::{Queue, Record};

pub(crate) const SAMPLE_EVERY: Duration = Duration::from_millis(250);

/// What it gives becomes tracks of the capture, and so reaches every query and export.
pub trait Sampler: Send {
    /// Tells of the time since the last call. It is called at the start, a few times a second, and at the end.
    fn sample(&mut self, cpu_ns: u64) -> Sampled;

    /// What it has newly found that it cannot give.
    fn take_lacks(&mut self) -> Vec<Lack> {
        Vec::new()
    }
}

#[derive(Default)]
pub struct Sampled {
    /// They cover the time since the source last gave any, so its first are dropped. `None` if it has none to give.
    pub values: Option<Vec<(Arc<SampledCounter>, f64)>>,
    pub zones: Vec<RecordedZone>,
}

/// Gives `None` where the source has nothing to say of the target.
pub type StartSampler = fn(&Target) -> Option<Box<dyn Sampler>>;

/// What is being recorded.
pub enum Target<'a> {
    Gpu(&'a Adapter),
    Simulation(&'a Simulation),
}

/// The simulator, shared by the stream and the samplers.
#[derive(Clone)]
pub struct Simulation {
    simulator: Arc<Mutex<Simulator>>,
    /// The CPU's clock at the simulator's time 0.
    pub first_cpu_ns: u64,
    /// Then the zones are the command's, and not the simulator's.
    pub(crate) runs_command: bool,
}

impl Simulation {
    pub(crate) fn new(simulator: Simulator, first_cpu_ns: u64, runs_command: bool) -> Simulation {
        Simulation { simulator: Arc::new(Mutex::new(simulator)), first_cpu_ns, runs_command }
    }

    pub fn simulator(&self) -> MutexGuard<'_, Simulator> {
        self.simulator.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A sampler at work.
pub(crate) struct Sampling {
    source: u32,
    sampler: Box<dyn Sampler>,
    last_cpu_ns: Option<u64>,
    last_values_cpu_ns: Option<u64>,
}

impl Sampling {
    pub fn start(samplers: &[StartSampler], target: &Target) -> Vec<Sampling> {
        let started = samplers.iter().filter_map(|start| start(target)).zip(0..);
        started
            .map(|(sampler, source)| Sampling {
                source,
                sampler,
                last_cpu_ns: None,
                last_values_cpu_ns: None,
            })
            .collect()
    }

    /// For a source that gives no counters.
    pub fn of_zones(sampler: Box<dyn Sampler>) -> Sampling {
        Sampling { source: u32::MAX, sampler, last_cpu_ns: None, last_values_cpu_ns: None }
    }

    pub fn sample(&mut self, cpu_ns: u64, queue: &Queue) {
        if self.last_cpu_ns.replace(cpu_ns) == Some(cpu_ns) {
            return;
        }
        let Sampled { values, zones } = self.sampler.sample(cpu_ns);
        self.sampler
            .take_lacks()
            .into_iter()
            .for_each(|lack| queue.push(Record::Lack(lack.into())));
        if let Some(values) = values
            && let Some(since_ns) = self.last_values_cpu_ns.replace(cpu_ns)
        {
            queue.push(Record::Sample(Sample {
                source: self.source,
                cpu_ns: since_ns..cpu_ns,
                values,
            }));
        }
        if !zones.is_empty() {
            queue.push(Record::Zones(zones));
        }
    }

    /// Samples until `ends` closes. A source can be slow, so on a real GPU each has a thread to itself.
    pub fn watch(mut self, clock: CpuClock, queue: &Queue, ends: &Receiver<()>) {
        self.sample(clock.now_ns(), queue);
        while ends.recv_timeout(SAMPLE_EVERY) == Err(RecvTimeoutError::Timeout) {
            self.sample(clock.now_ns(), queue);
        }
        self.sample(clock.now_ns(), queue);
    }
}
