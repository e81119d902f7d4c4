//! What a recording tells about itself: at its start, on the way and at its end.

use std::fmt;
use std::process::ExitStatus;

use oascope_problem::Problem;
use serde::Serialize;
use ts_rs::TS;

/// Worth telling before a real GPU is sampled for an open-ended time.
pub const POWER_NOTE: &str =
    "Sampling keeps the GPU awake, which raises its idle power and drains a laptop's battery.";

/// Worth telling with [`Setup::no_counters`].
pub const COUNTERS_NOTE: &str = "The counters would add how busy the GPU and its vector engines are, its memory traffic, and the bottleneck.";

/// What a plan came to on its device.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "RecordingSetup")]
pub struct Setup {
    /// A PCI address, or `sim:PLATFORM`.
    pub device: String,
    pub name: String,
    pub platform: String,
    pub simulated: bool,
    /// Empty with sensors alone.
    pub sets: Vec<String>,
    /// Why it has fallen back on the sensors alone.
    pub no_counters: Option<Problem>,
    /// The true one, which the hardware rounds to a power of two of its ticks.
    #[ts(type = "number")]
    pub period_ns: u64,
    pub warnings: Vec<String>,
}

/// What has reached the file, or the ring.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[ts(rename = "RecordingProgress")]
pub struct Recorded {
    #[ts(type = "number")]
    pub elapsed_ns: u64,
    /// With sensors alone, their readings.
    #[ts(type = "number")]
    pub reports: u64,
    /// Of reports in the file, or in the ring just now.
    #[ts(type = "number")]
    pub bytes: u64,
    /// How often the hardware skipped reports. It does not say how many.
    pub reports_lost: u32,
    /// Each is a gap.
    pub buffers_lost: u32,
    /// The set being sampled. Empty with sensors alone.
    pub set: String,
    /// The file is complete, and waiting for the summary takes no time.
    pub finished: bool,
}

impl Recorded {
    pub(crate) fn at_start(setup: &Setup) -> Recorded {
        match setup.sets.first() {
            Some(set) => Recorded { set: set.clone(), ..Recorded::default() },
            // The sensors' first reading ends no sample, so nothing else would count it.
            None => Recorded { reports: 1, ..Recorded::default() },
        }
    }
}

#[derive(Clone, Debug)]
pub struct Summary {
    pub progress: Recorded,
    /// What went wrong on the way. Those of the [`Setup`] are not repeated.
    pub warnings: Vec<String>,
    pub command: Option<CommandEnd>,
    /// What the command printed, where the plan asks for that.
    pub score: Option<f64>,
    /// What a flight recorder's file holds of all that `progress` counts.
    pub ring: Option<SavedRing>,
}

/// The newest part of a recording, as a file holds it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SavedRing {
    pub duration_ns: u64,
    pub reports: u64,
    /// Of reports.
    pub bytes: u64,
    /// The disk had no room for the whole ring.
    pub is_shortened: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CommandEnd {
    /// It ended by itself, and the recording with it.
    Exited(ExitStatus),
    /// The recording ended first.
    Stopped(ExitStatus),
    /// It did not heed the request to stop.
    StillRunning,
}

impl CommandEnd {
    pub fn succeeded(self) -> bool {
        matches!(self, CommandEnd::Exited(status) if status.success())
    }

    /// A command that we stopped has neither succeeded nor failed.
    pub fn failed(self) -> bool {
        matches!(self, CommandEnd::Exited(status) if !status.success())
    }
}

impl fmt::Display for CommandEnd {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            CommandEnd::Exited(status) if status.success() => write!(out, "the command succeeded"),
            CommandEnd::Exited(status) => write!(out, "the command failed ({status})"),
            CommandEnd::Stopped(status) => {
                write!(out, "the command was stopped with the recording ({status})")
            }
            CommandEnd::StillRunning => {
                write!(out, "the command ignored SIGTERM and is still running")
            }
        }
    }
}
