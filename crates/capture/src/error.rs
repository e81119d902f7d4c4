use std::io;
use std::path::PathBuf;

use oascope_metrics::MetricsError;
use oascope_problem::{Curable, ErrorCode, Problem};
use oascope_tables::TableError;

pub type Result<T, E = CaptureError> = std::result::Result<T, E>;

/// Why a capture could not be opened or queried.
#[derive(Debug, thiserror::Error)]
pub enum CaptureError {
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },

    #[error("{} is a folder, pipe or device", path.display())]
    NotAFile { path: PathBuf },

    #[error("{} is empty", path.display())]
    Empty { path: PathBuf },

    #[error(
        "{} is not a file that oascope reads",
        path.display()
    )]
    Foreign { path: PathBuf },

    #[error("{} is compressed with {format}", path.display())]
    Compressed { path: PathBuf, format: &'static str, program: &'static str },

    #[error("{} is damaged at byte {offset}: {problem}", path.display())]
    BadHeader { path: PathBuf, offset: u64, problem: String },

    #[error(
        "{} is damaged at byte {offset}: {problem}",
        path.display()
    )]
    Corrupt { path: PathBuf, offset: u64, problem: String },

    #[error("{} holds no two consecutive reports, so nothing was measured", path.display())]
    NoReports { path: PathBuf },

    #[error("{} is in format version {version}, which is newer than this program", path.display())]
    TooNew { path: PathBuf, version: u64 },

    #[error("{} shrank or was rewritten while it was open", path.display())]
    Changed { path: PathBuf },

    #[error(transparent)]
    Metrics(#[from] MetricsError),

    #[error("{}: {cause}", path.display())]
    Table { path: PathBuf, cause: TableError },

    #[error("this capture has no counter called \"{name}\"")]
    UnknownCounter { name: String, suggestion: String },

    #[error("{symbol} is not available in this capture: {}", reason.trim_end_matches('.'))]
    Unavailable { symbol: String, reason: String, suggestion: String },

    #[error("this capture has no context \"{name}\"")]
    UnknownContext { name: String, known: String },

    #[error("no interval starts in that window")]
    EmptyWindow { duration: String },

    #[error("the driver recycled this capture's context ids, so none stands for a program")]
    RecycledContexts,

    #[error("{} cannot be read as a trace: {problem}", path.display())]
    BadTrace { path: PathBuf, problem: String },

    #[error("the zones of {} cannot be added: {problem}", path.display())]
    UnalignedTrace { path: PathBuf, problem: String },

    #[error("a trace has zones, and no counters")]
    NoCounters,

    #[error("this capture is all gaps, as its warning explains, so it has no values")]
    OnlyGaps,

    #[error("this capture has no {what} in that window")]
    NoZones { what: &'static str },

    #[error("no zone's name holds \"{name}\"")]
    UnknownZone { name: String, known: String },

    #[error("other work ran in every interval of \"{name}\", so no value is its own")]
    NoOwnIntervals { name: String },

    #[error("this capture has no track of zones called \"{id}\"")]
    UnknownTrack { id: String },

    #[error("a table, or a capture of sensors alone, has no raw reports")]
    NoRawReports,

    #[error("this window holds several metric sets, and an IGT recording holds one")]
    SeveralSets,

    #[error("cannot keep the index in the cache folder: {0}")]
    Index(io::Error),

    /// From the callback or writer that takes the results.
    #[error(transparent)]
    Output(io::Error),

    #[error("cancelled")]
    Cancelled,
}

impl Curable for CaptureError {
    fn problem(&self) -> Problem {
        let problem = Problem::failed(self);
        match self {
            Self::Unreadable { .. } => problem.advise("Check the path and its permissions."),
            Self::NotAFile { .. } => problem.advise("Name a capture file."),
            Self::Empty { .. } => problem.advise("Record or export it again."),
            Self::Foreign { .. } => problem.advise("Give an oascope capture, an IGT recording, a trace of unitrace, PyTorch or opencl-intercept-layer, or a table of counters in CSV or TSV with at most 200 rows above its header."),
            Self::Compressed { program, .. } => problem.advise(format!("Unpack it with `{program}`, and open the result.")),
            Self::BadHeader { .. } => problem.advise("Copy or record it again."),
            Self::Corrupt { offset, .. } => problem.advise(format!("Copy it again, or keep the part before the damage with `head -c {offset}`.")),
            Self::NoReports { .. } => problem.advise("Record for longer."),
            Self::TooNew { .. } => problem.advise("Update oascope."),
            Self::Changed { .. } => problem.advise("Open it again."),
            Self::Metrics(error) => error.problem(),
            Self::Table { path, cause } => cause.problem().context(path.display()),
            Self::UnknownCounter { suggestion, .. } | Self::Unavailable { suggestion, .. } => problem.advise(suggestion),
            Self::RecycledContexts => problem.advise("Choose by time or by zone, or the context `idle`."),
            Self::NoZones { .. } => problem.advise("Zones come from a profiled program, a trace, a table of kernels or the simulator. Widen the window, or go by context."),
            Self::BadTrace { .. } => problem.advise("Give Chrome JSON from unitrace --chrome-kernel-logging, PyTorch's profiler with the GPU among its activities, or opencl-intercept-layer with CLI_ChromePerformanceTiming=1."),
            Self::UnalignedTrace { .. } => problem.advise("Trace one GPU while oascope records it. The trace also opens by itself."),
            Self::NoCounters => problem.advise("Go by name or by zone, or add it to a capture of the same run."),
            Self::NoOwnIntervals { .. } => problem.advise("Record with a shorter period."),
            Self::UnknownContext { known, .. } | Self::UnknownZone { known, .. } => problem.advise(format!("It has {known}.")),
            Self::EmptyWindow { duration } => problem.advise(format!("The capture lasts {duration}; widen or move the window.")),
            Self::NoRawReports => problem.advise("Export it as CSV, JSON or Parquet."),
            Self::SeveralSets => problem.advise("Save it as .oascope, or narrow the window to one set's turn."),
            Self::Index(_) => problem.advise("Free some space there."),
            Self::Cancelled => Problem::new(ErrorCode::Cancelled, self),
            _ => problem,
        }
    }
}
