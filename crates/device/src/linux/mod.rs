//! What i915 and xe have in common: a render node, configurations, and a stream to read.

mod configs;
mod i915;
mod oa_stream;
mod refusal;
mod uapi;
mod xe;

use std::fs::File;
use std::os::fd::{AsRawFd, BorrowedFd, OwnedFd};
use std::path::PathBuf;
use std::sync::Arc;

use nix::errno::Errno;
use oascope_metrics::{Device, MetricSet, Platform, Register, ReportFormat};

use crate::adapter::read_number;
use crate::{Adapter, ClientSampler, Correlation, CpuClock, Driver, Event, Problem, Stream};
use refusal::Call;

/// The driver's half of [`Gpu`]. Errors stay errnos here; [`refusal`] words them.
trait Backend: Send + Sync {
    /// The facts that hold for all OA units.
    fn device(&self) -> &Device;
    /// The rate of the engine timestamps that go with reports of this format.
    fn correlation_hz(&self, format: ReportFormat) -> u64;
    /// A way in which the driver skews the values, and what to do about it.
    fn caveat(&self) -> Option<(&'static str, &'static str)> {
        None
    }
    fn recycles_context_ids(&self) -> Option<bool>;
    fn node(&self) -> BorrowedFd<'_>;
    /// The unit that a set programs, if the kernel offers it.
    fn unit_for(&self, format: ReportFormat, registers: &[Register]) -> Option<Unit>;

    fn add_config(&self, uuid: [u8; 36], registers: &[Register]) -> nix::Result<u64>;
    fn remove_config(&self, id: u64) -> nix::Result<()>;

    /// The stream is running and does not block, and the registers are in place.
    fn open_stream(&self, unit: &Unit, config: u64, exponent: u32) -> nix::Result<OwnedFd>;
    /// Changes the configuration and empties the buffer. False if that takes a new stream.
    fn reconfigure(&self, stream: BorrowedFd, config: u64) -> nix::Result<bool>;
    /// Reads once, and tells whether more may be waiting.
    fn read(
        &self,
        stream: BorrowedFd,
        buffer: &mut [u8],
        sink: &mut dyn FnMut(Event),
    ) -> nix::Result<bool>;
    /// A correlation, and how many nanoseconds it took.
    fn correlate(&self, unit: &Unit, clock: CpuClock) -> nix::Result<(Correlation, u64)>;
}

/// An OA unit, as it is set up for one report format.
#[derive(Clone, PartialEq)]
struct Unit {
    /// Its place among the backend's units.
    index: usize,
    format: ReportFormat,
    /// The driver's number for the format.
    format_number: u64,
    timestamp_hz: u64,
    /// The sysfs files with the hardware's lowest and highest frequency in MHz.
    frequency_files: [PathBuf; 2],
}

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

    pub fn client_sampler(&self) -> ClientSampler {
        let render_hz = self.backend.correlation_hz(self.platform().render_format());
        ClientSampler::new(&self.adapter.address, render_hz)
    }

    /// Starts sampling the first of `sets` every 2^(`exponent` + 1) ticks. All must share one OA unit.
    pub fn open_stream(
        &self,
        sets: &[Arc<MetricSet>],
        exponent: u32,
        clock: CpuClock,
    ) -> Result<Box<dyn Stream>, Problem> {
        Ok(Box::new(oa_stream::OaStream::open(self, sets, exponent, clock)?))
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

/// The array of addresses and values that both drivers take.
fn pairs<'a>(registers: impl IntoIterator<Item = &'a Register>) -> Vec<[u32; 2]> {
    registers.into_iter().map(|register| [register.address, register.value]).collect()
}

/// A read that leaves less room than any record takes may have left reports behind.
fn filled(length: usize, buffer: &[u8]) -> bool {
    const MAX_RECORD_BYTES: usize = 1024;
    buffer.len() - length < MAX_RECORD_BYTES
}
