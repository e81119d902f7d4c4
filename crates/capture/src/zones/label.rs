//! What a zone is, apart from its time.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum ZoneKind {
    /// From the end of the last to its present, or the end of its work. It holds work, but is none itself.
    Frame,
    /// The command buffers that a program gave to a queue at once.
    Submit,
    Pass,
    Kernel,
    Copy,
    /// A stretch of CPU time that a script named. It is no work of the GPU's.
    Cpu,
    Context,
    Marker,
    Gap,
    Bottleneck,
    /// A name that the program gave to some of its work. It also stands for any kind of a later release.
    #[serde(other)]
    Label,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct Process {
    pub pid: u32,
    pub name: String,
}

/// Captures store this as JSON, so fields may be added but none may change.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ZoneLabel {
    pub kind: ZoneKind,
    pub name: String,
    pub process: Option<Process>,
    /// Zones nest only within one queue. One that names none, as a frame does, nests with all of its process.
    pub queue: Option<String>,
}

impl ZoneKind {
    pub fn name(self) -> &'static str {
        match self {
            ZoneKind::Frame => "frame",
            ZoneKind::Submit => "submit",
            ZoneKind::Pass => "pass",
            ZoneKind::Kernel => "kernel",
            ZoneKind::Copy => "copy",
            ZoneKind::Cpu => "cpu",
            ZoneKind::Context => "context",
            ZoneKind::Marker => "marker",
            ZoneKind::Gap => "gap",
            ZoneKind::Bottleneck => "bottleneck",
            ZoneKind::Label => "label",
        }
    }
}

impl ZoneLabel {
    pub fn new(kind: ZoneKind, name: impl Into<String>) -> ZoneLabel {
        ZoneLabel { kind, name: name.into(), process: None, queue: None }
    }
}
