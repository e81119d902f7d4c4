use std::io;
use std::path::PathBuf;

use oascope_capture::CaptureError;
use oascope_problem::{Curable, ErrorCode, Problem};

pub(crate) type Result<T, E = ExportError> = std::result::Result<T, E>;

/// Why an export failed.
#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error(transparent)]
    Capture(CaptureError),
    #[error(transparent)]
    Analysis(#[from] oascope_analysis::Error),
    #[error("cannot write the output: {0}")]
    Output(io::Error),
    #[error("cannot write {}: {problem}", path.display())]
    Destination { path: PathBuf, problem: String },
    /// The options do not fit the format or the data.
    #[error("{0}")]
    Unsuitable(Problem),
    #[error("cancelled")]
    Cancelled,
}

impl From<CaptureError> for ExportError {
    fn from(error: CaptureError) -> Self {
        match error {
            CaptureError::Cancelled => Self::Cancelled,
            CaptureError::Output(error) => error.into(),
            error => Self::Capture(error),
        }
    }
}

/// Callbacks and writers can fail only with an `io::Error`, so ours travel inside one.
impl From<ExportError> for io::Error {
    fn from(error: ExportError) -> Self {
        match error {
            ExportError::Output(error) => error,
            error => io::Error::other(error),
        }
    }
}

impl From<io::Error> for ExportError {
    fn from(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(Self::Output)
    }
}

impl Curable for ExportError {
    fn problem(&self) -> Problem {
        let problem = Problem::failed(self);
        match self {
            Self::Capture(error) => error.problem(),
            Self::Analysis(error) => error.problem(),
            Self::Unsuitable(unsuitable) => unsuitable.clone(),
            Self::Cancelled => Problem::new(ErrorCode::Cancelled, self),
            _ => problem,
        }
    }
}

impl ExportError {
    pub(crate) fn unsuitable(cause: impl std::fmt::Display, advice: &str) -> Self {
        Self::Unsuitable(Problem::failed(cause).advise(advice))
    }
}
