use std::io;
use std::path::PathBuf;

use oascope_metrics::MetricsError;
use oascope_tables::TableError;

/// Why a capture could not be opened or queried. Each message names the cure.
#[derive(Debug, thiserror::Error)]
pub enum CaptureError {
    #[error("cannot read {}: {cause}. Check the path and its permissions", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },

    #[error("{} is a folder, pipe or device. Name a capture file", path.display())]
    NotAFile { path: PathBuf },

    #[error("{} is empty. Record or export it again", path.display())]
    Empty { path: PathBuf },

    #[error(
        "{} is not a file that oascope reads. Give an oascope capture, an IGT recording, or a table of counters in CSV or TSV with at most 200 rows above its header",
        path.display()
    )]
    Foreign { path: PathBuf },

    #[error("{} is damaged at byte {offset}: {problem}. Copy or record it again", path.display())]
    BadHeader { path: PathBuf, offset: u64, problem: String },

    #[error(
        "{} is damaged at byte {offset}: {problem}. Copy it again, or keep the part before the damage with `head -c {offset}`",
        path.display()
    )]
    Corrupt { path: PathBuf, offset: u64, problem: String },

    #[error("{} holds no two consecutive reports, so nothing was measured. Record for longer", path.display())]
    NoReports { path: PathBuf },

    #[error("{} is in format version {version}, which is newer than this program. Update oascope", path.display())]
    TooNew { path: PathBuf, version: u64 },

    #[error("{} shrank or was rewritten while it was open. Open it again", path.display())]
    Changed { path: PathBuf },

    #[error(transparent)]
    Metrics(#[from] MetricsError),

    #[error("{}: {cause}", path.display())]
    Table { path: PathBuf, cause: TableError },

    #[error("this capture has no counter called \"{name}\".{suggestion}")]
    UnknownCounter { name: String, suggestion: String },

    #[error("{symbol} is not available in this capture: {}.{suggestion}", reason.trim_end_matches('.'))]
    Unavailable { symbol: String, reason: String, suggestion: String },

    #[error("this capture has no context \"{name}\". It has {known}")]
    UnknownContext { name: String, known: String },

    #[error(
        "no interval starts in that window. The capture lasts {duration}; widen or move the window"
    )]
    EmptyWindow { duration: String },

    #[error("a table of counters has no raw reports. Export it as CSV, JSON or Parquet")]
    NoRawReports,

    #[error(
        "this window holds several metric sets, and an IGT recording holds one. Save it as .oascope, or choose one set's turn with --from and --to"
    )]
    SeveralSets,

    #[error("cannot keep the index in the cache folder: {0}. Free some space there")]
    Index(io::Error),

    /// From the callback or writer that takes the results.
    #[error(transparent)]
    Output(io::Error),

    #[error("cancelled")]
    Cancelled,
}
