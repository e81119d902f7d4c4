//! What differs between the i915 and xe drivers, and the helpers that both use.

use std::os::fd::{BorrowedFd, OwnedFd};
use std::path::PathBuf;

use oascope_metrics::{Device, Register, ReportFormat};

use crate::{Correlation, CpuClock, Event};

/// The driver's half of [`Gpu`](super::Gpu). Errors stay errnos here; [`super::refusal`] words them.
pub(super) trait Backend: Send + Sync {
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
pub(super) struct Unit {
    /// Its place among the backend's units.
    pub index: usize,
    pub format: ReportFormat,
    /// The driver's number for the format.
    pub format_number: u64,
    pub timestamp_hz: u64,
    /// The sysfs files with the hardware's lowest and highest frequency in MHz.
    pub frequency_files: [PathBuf; 2],
}

/// The array of addresses and values that both drivers take.
pub(super) fn pairs<'a>(registers: impl IntoIterator<Item = &'a Register>) -> Vec<[u32; 2]> {
    registers.into_iter().map(|register| [register.address, register.value]).collect()
}

/// A read that leaves less room than any record takes may have left reports behind.
pub(super) fn filled(length: usize, buffer: &[u8]) -> bool {
    const MAX_RECORD_BYTES: usize = 1024;
    buffer.len() - length < MAX_RECORD_BYTES
}
