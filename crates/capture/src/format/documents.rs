//! The JSON that native records hold. Fields may be added within a format version; none may change.

use oascope_metrics::{Device, Platform, ReportFormat};
use serde::{Deserialize, Serialize};

pub(super) const FORMAT_VERSION: u64 = 1;

/// Follows IGT's header. In an IGT recording of simulated data it holds only the provenance.
#[derive(Serialize, Deserialize)]
pub(super) struct Description {
    pub version: u64,
    #[serde(default)]
    pub provenance: Provenance,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub contents: Option<Contents>,
    /// In place of the contents, in a capture of sensors alone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sensors_of: Option<Chip>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Chip {
    pub platform: &'static Platform,
    pub pci_id: u32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Contents {
    pub device: Device,
    pub format: ReportFormat,
    /// Each a whole `<set>` element.
    pub sets: Vec<String>,
}

/// How a capture was made.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Provenance {
    /// What was simulated, if the reports come from no GPU.
    pub simulated: Option<String>,
    /// `i915` or `xe`.
    pub driver: Option<String>,
    pub device_name: Option<String>,
    pub pci_address: Option<String>,
    pub period_ns: Option<u64>,
    /// The clock of the correlations: `mono`, `mono_raw` or `boot`.
    pub cpu_clock: Option<String>,
    /// The rate of the GPU timestamps in the correlations.
    pub cs_timestamp_hz: Option<u64>,
    pub command: Vec<String>,
    /// What the user calls the run's side of a comparison.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub side_name: Option<String>,
    pub host: Option<String>,
    pub kernel: Option<String>,
    pub anchor: Option<ClockAnchor>,
    /// Whether the driver hands out context ids anew at each turn on the GPU, so that they name no program.
    pub context_ids_recycled: Option<bool>,
}

/// One moment on the recording's CPU clock, and on the others that a trace may use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClockAnchor {
    pub cpu_ns: u64,
    pub boot_ns: u64,
    pub unix_ns: u64,
    pub monotonic_ns: Option<u64>,
    pub monotonic_raw_ns: Option<u64>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct MarkerNote {
    pub cpu_ns: u64,
    pub text: String,
}

/// Closes a native capture. One without it was cut short.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Ending {
    pub reason: String,
    /// Of the profiled command.
    pub exit_status: Option<i32>,
    /// From the command's start to its end. The capture is a little longer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub command_ns: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<Score>,
}

/// The figure that a benchmark printed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub value: f64,
    pub lower_is_better: bool,
}

impl Ending {
    pub fn new(reason: &str, exit_status: Option<i32>) -> Ending {
        Ending { reason: reason.to_owned(), exit_status, ..Ending::default() }
    }
}
