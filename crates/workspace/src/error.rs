use std::fmt::Display;
use std::path::{Path, PathBuf};

use oascope_problem::{Curable, Problem};

pub(crate) type Result<T, E = WorkspaceError> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum WorkspaceError {
    #[error("no home folder is known")]
    NoHome,
    #[error("cannot {action} {}: {problem}", path.display())]
    File { action: &'static str, path: PathBuf, problem: String },
    #[error("{} is damaged ({problem})", path.display())]
    Damaged { path: PathBuf, problem: String },
    #[error("{} is of version {version}, from a newer oascope", path.display())]
    Newer { path: PathBuf, version: u64 },
    #[error(
        "{} has changed since the session was saved",
        path.display()
    )]
    CaptureChanged { path: PathBuf },
    #[error("{} is missing", path.display())]
    CaptureMissing { path: PathBuf, cure: &'static str },
    #[error("{} was changed by another program since it was opened or saved here", path.display())]
    SessionChanged { path: PathBuf },
    #[error(transparent)]
    Counters(#[from] oascope_metrics::MetricsError),
}

impl Curable for WorkspaceError {
    fn problem(&self) -> Problem {
        let advice = match self {
            Self::NoHome => "Set HOME.",
            Self::File { .. } => "",
            Self::Damaged { .. } => "Mend or remove it.",
            Self::Newer { .. } => "Update this one.",
            Self::CaptureChanged { .. } => "Open it by itself to use it as it is now.",
            Self::CaptureMissing { cure, .. } => cure,
            Self::SessionChanged { .. } => "Save this session as a new one, to keep both.",
            Self::Counters(error) => return error.problem(),
        };
        Problem::failed(self).advise(advice)
    }
}

pub(crate) fn cannot(action: &'static str, path: &Path, problem: impl Display) -> WorkspaceError {
    WorkspaceError::File { action, path: path.to_owned(), problem: problem.to_string() }
}
