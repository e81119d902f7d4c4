use std::fmt::Display;
use std::path::{Path, PathBuf};

pub(crate) type Result<T, E = WorkspaceError> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum WorkspaceError {
    #[error("no home folder is known; set HOME")]
    NoHome,
    #[error("cannot {action} {}: {problem}", path.display())]
    File { action: &'static str, path: PathBuf, problem: String },
    #[error("{} is damaged ({problem}); mend or remove it", path.display())]
    Damaged { path: PathBuf, problem: String },
    #[error("{} is of version {version}, from a newer oascope; update this one", path.display())]
    Newer { path: PathBuf, version: u64 },
    #[error(
        "{} has changed since the session was saved; open it by itself to use it as it is now",
        path.display()
    )]
    CaptureChanged { path: PathBuf },
    #[error("{} is missing; {cure}", path.display())]
    CaptureMissing { path: PathBuf, cure: &'static str },
    #[error(transparent)]
    Counters(#[from] oascope_metrics::MetricsError),
}

pub(crate) fn cannot(action: &'static str, path: &Path, problem: impl Display) -> WorkspaceError {
    WorkspaceError::File { action, path: path.to_owned(), problem: problem.to_string() }
}
