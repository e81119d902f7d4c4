//! Power, heat, frequency, throttling and memory: what a GPU tells with no OA stream, and mostly with no privilege.
//!
//! Nearly every read resumes a suspended device, so [`Sensors::read`] looks at its state first.

mod clocks;
mod energy;
mod heat;
mod hwmon;
mod memory;
mod reading;
mod rest;
mod throttle;

use oascope_metrics::Platform;

use crate::Adapter;
use clocks::Clocks;
use energy::Energy;
use heat::Heat;
use memory::Memory;
pub use reading::{Readings, Scope, Sensor};
pub(crate) use rest::Rest;
use throttle::Throttle;

const SUSPENDED: &str = "the GPU is suspended, and reading it would wake it. Give it some work";

pub struct Sensors {
    adapter: Adapter,
    energy: Energy,
    heat: Heat,
    clocks: Clocks,
    throttle: Throttle,
    memory: Memory,
    was_suspended: bool,
}

impl Sensors {
    /// Only lists files, which wakes nothing.
    pub fn new(adapter: &Adapter) -> Sensors {
        let platform = Platform::by_pci_id(adapter.pci_id.into()).ok();
        // An integrated GPU has had this address since the first.
        let is_integrated = platform.map_or(adapter.address == "0000:00:02.0", |it| !it.discrete);
        let (own, gts) = (hwmon::of_gpu(adapter), rest::gts(adapter));
        let shares_the_cpus_package = is_integrated && !adapter.virtual_function;
        Sensors {
            energy: Energy::new(own.clone(), shares_the_cpus_package),
            heat: Heat::new(own.as_deref(), shares_the_cpus_package),
            throttle: Throttle::new(gts.first()),
            clocks: Clocks::new(gts, platform.map(|it| it.generation)),
            memory: Memory::new(adapter),
            adapter: adapter.clone(),
            was_suspended: false,
        }
    }

    /// Tells of the time since the last call, `elapsed_ns` ago. A level is that of this moment.
    pub fn read(&mut self, elapsed_ns: u64) -> Readings {
        let mut readings = Readings::default();
        let is_suspended = rest::is_suspended(&self.adapter);
        self.energy.read(elapsed_ns, is_suspended, &mut readings);
        self.heat.read_cpu(&mut readings);
        if is_suspended {
            self.clocks.forget();
            readings.values.extend(self.was_suspended.then_some((Sensor::Awake(0), 0.0)));
            let unread = Sensor::MAIN.into_iter().filter(|main| !readings.mentions(main));
            let unread: Vec<_> = unread.collect();
            unread.into_iter().for_each(|sensor| readings.add(sensor, Err(SUSPENDED)));
        } else {
            self.heat.read_gpu(elapsed_ns, &mut readings);
            self.clocks.read(elapsed_ns, &mut readings);
            self.throttle.read(&mut readings);
            self.memory.read(&mut readings);
        }
        self.was_suspended = is_suspended;
        readings
    }
}
