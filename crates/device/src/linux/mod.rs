//! What i915 and xe have in common: a render node, configurations, and a stream to read.

mod backend;
mod configs;
mod i915;
mod node;
mod oa_stream;
mod refusal;
mod uapi;
mod xe;

use std::fs::File;
use std::os::fd::AsRawFd;
use std::sync::Arc;

use nix::errno::Errno;
use oascope_metrics::{Device, MetricSet, Platform, Register};

use crate::adapter::read_number;
use crate::{Adapter, Driver, Problem};
use backend::{Backend, Unit};
pub(crate) use node::Node;
use refusal::Call;

/// An open Intel GPU that has OA counters.
#[derive(Clone)]
pub struct Gpu {
    adapter: Adapter,
    driver: Driver,
    backend: Arc<dyn Backend>,
}

impl Gpu {
    /// `platform` overrides the one that the PCI id implies.
    pub fn open(adapter: &Adapter, platform: Option<&'static Platform>) -> Result<Gpu, Problem> {
        let driver = adapter.driver()?;
        if adapter.virtual_function {
            return Err(refusal::virtual_function(adapter));
        }
        let platform = platform.map_or_else(|| Platform::by_pci_id(adapter.pci_id.into()), Ok)?;
        if !Driver::for_platform(platform).contains(&driver) {
            return Err(refusal::foreign_platform(adapter, driver, platform));
        }
        let path =
            adapter.render_node.as_deref().ok_or_else(|| refusal::no_render_node(adapter))?;
        let node = File::options().read(true).write(true).open(path);
        let node = node.map_err(|error| refusal::node(path, &error))?.into();
        let backend: Arc<dyn Backend> = match driver {
            Driver::I915 => Arc::new(i915::I915::new(node, adapter, platform)?),
            Driver::Xe => Arc::new(xe::Xe::new(node, adapter, platform)?),
        };
        Ok(Gpu { adapter: adapter.clone(), driver, backend })
    }

    pub fn platform(&self) -> &'static Platform {
        self.backend.device().platform
    }

    /// Asks the kernel whether we may sample, and disturbs nobody who does.
    pub fn check_permission(&self) -> Result<(), Problem> {
        // No configuration has the id 0, and both drivers check the privilege before they look.
        match self.backend.remove_config(0) {
            Ok(()) | Err(Errno::ENOENT) => Ok(()),
            Err(errno) => Err(self.refused(Call::RemoveConfig, errno)),
        }
    }

    /// The refusal that awaits a user who cannot yet open the GPU to ask.
    pub(crate) fn foreseen_refusal(driver: Driver) -> Option<Problem> {
        refusal::foreseen(driver)
    }

    /// The device as a set sees it: a media unit has frequencies of its own.
    pub fn device_for(&self, set: &MetricSet) -> Result<Device, Problem> {
        let (unit, _) = self.programme(set)?;
        let mut device = self.backend.device().clone();
        device.timestamp_hz = unit.timestamp_hz;
        [device.min_frequency_hz, device.max_frequency_hz] =
            unit.frequency_files.map(|file| read_number(file)?.checked_mul(1_000_000));
        Ok(device)
    }

    /// The rate of [`Correlation::gpu_ticks`] while `set` is sampled.
    pub fn correlation_hz(&self, set: &MetricSet) -> u64 {
        self.backend.correlation_hz(set.format)
    }

    /// A way in which this kernel skews the values.
    pub fn caveat(&self) -> Option<&'static str> {
        self.caveat_with_cure().map(|(caveat, _)| caveat)
    }

    pub(crate) fn caveat_with_cure(&self) -> Option<(&'static str, &'static str)> {
        self.backend.caveat()
    }

    /// Whether a context gets a new id at each turn on the GPU, so that ids name no program. `None` if that is unknown,
    /// or reports have no ids.
    pub fn recycles_context_ids(&self) -> Option<bool> {
        self.backend.recycles_context_ids()
    }

    /// Why no client will be listed. We are a client too, so our own entry shows what the driver tells.
    pub fn why_no_clients(&self) -> Option<Problem> {
        let fdinfo = format!("/proc/self/fdinfo/{}", self.backend.node().as_raw_fd());
        let fdinfo = std::fs::read_to_string(fdinfo).ok()?;
        let has_times = fdinfo.contains("drm-engine-") || fdinfo.contains("drm-cycles-");
        (!has_times).then(|| refusal::no_engine_times(self.driver, self.platform()))
    }

    fn programme(&self, set: &MetricSet) -> Result<(Unit, Vec<Register>), Problem> {
        let registers = set.registers(Some(self.backend.device()))?;
        let unit = self.backend.unit_for(set.format, &registers);
        Ok((unit.ok_or_else(|| refusal::no_unit(&self.adapter, set))?, registers))
    }

    fn refused(&self, call: Call, errno: Errno) -> Problem {
        refusal::explain(&self.adapter, self.driver, call, errno)
    }
}
