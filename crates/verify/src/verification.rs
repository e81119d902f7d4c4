//! The result. It is meant for public bug reports, so it takes no free text from the machine or the capture.

use oascope_capture::Info;
use oascope_metrics::Device;
use serde::Serialize;
use ts_rs::TS;

#[derive(Debug, Serialize, TS)]
pub struct Verification {
    /// Every check passed.
    pub passed: bool,
    /// Of oascope.
    pub version: &'static str,
    pub device: Subject,
    pub checks: Vec<Check>,
    /// What the capture has too little to tell. These neither pass nor fail.
    pub unchecked: Vec<Unchecked>,
}

#[derive(Debug, Serialize, TS)]
#[ts(rename = "VerifiedDevice")]
pub struct Subject {
    pub platform: &'static str,
    pub title: &'static str,
    pub simulated: bool,
    pub pci_id: String,
    pub revision: Option<u32>,
    pub driver: Option<&'static str>,
    /// The version's numbers alone, since a kernel built at home can carry a name.
    pub kernel: Option<String>,
    pub timestamp_hz: u64,
    pub cores: Option<u64>,
    pub eus: Option<u64>,
    pub intervals: u64,
    /// The kinds of the capture's warnings.
    pub warnings: Vec<String>,
}

#[derive(Debug, Serialize, TS)]
#[ts(rename = "VerifiedCheck")]
pub struct Check {
    pub name: &'static str,
    pub passed: bool,
    pub expected: String,
    pub measured: String,
}

#[derive(Debug, Serialize, TS)]
pub struct Unchecked {
    pub name: &'static str,
    pub reason: &'static str,
}

pub(crate) type Outcome = Result<Check, Unchecked>;

impl Verification {
    pub(crate) fn new(device: Subject) -> Self {
        let version = env!("CARGO_PKG_VERSION");
        Self { passed: true, version, device, checks: Vec::new(), unchecked: Vec::new() }
    }

    pub(crate) fn add(&mut self, outcome: Outcome) {
        match outcome {
            Ok(check) => {
                self.passed &= check.passed;
                self.checks.push(check);
            }
            Err(unchecked) => self.unchecked.push(unchecked),
        }
    }
}

impl Subject {
    pub(crate) fn of(info: &Info, device: &Device) -> Self {
        let kernel = info.provenance.as_ref().and_then(|made| made.kernel.as_deref());
        let numbers = |release: &str| -> String {
            release.chars().take_while(|&it| it.is_ascii_digit() || it == '.').collect()
        };
        Self {
            platform: device.platform.name,
            title: device.platform.title,
            simulated: info.simulated,
            pci_id: format!("{:#06x}", device.pci_id),
            revision: device.revision,
            driver: info.record_flavour,
            kernel: kernel.map(numbers),
            timestamp_hz: device.timestamp_hz,
            cores: device.variable("XeCoreTotalCount"),
            eus: device.variable("EuCoresTotalCount"),
            intervals: info.intervals,
            warnings: info.warnings.iter().map(|warning| warning.kind.clone()).collect(),
        }
    }
}
