use std::path::PathBuf;

use oascope_capture::CaptureError;
use oascope_problem::{Curable, Problem};

#[derive(Debug, thiserror::Error)]
pub enum CompareError {
    #[error("the side \"{name}\" holds no captures")]
    NoRuns { name: String },
    #[error("cannot list {}: {cause}", .folder.display())]
    Folder { folder: PathBuf, cause: std::io::Error },
    #[error("nothing was measured in the chosen part of {run}, which is {length} long")]
    EmptyRun { run: String, length: String },
    #[error("neither side has a counter \"{name}\"")]
    UnknownCounter { name: String, suggestion: String },
    #[error("the rule {rule} cannot be judged: {symbol} is {reason}")]
    UnjudgedGate { rule: String, symbol: String, reason: String },
    #[error("no counter has a value on both sides{example}")]
    NothingShared { example: String },
    #[error("{run} has no count of GPU clocks")]
    NoClocks { run: String },
    #[error("the chosen part of {run} has no whole frame")]
    NoFrames { run: String },
    #[error(transparent)]
    Capture(#[from] CaptureError),
}

impl Curable for CompareError {
    fn problem(&self) -> Problem {
        let problem = Problem::failed(self);
        match self {
            Self::NoRuns { .. } => problem.advise("Give a capture, or a folder of repeated runs."),
            Self::EmptyRun { .. } => {
                problem.advise("Check the range, the warm-up and the context.")
            }
            Self::UnknownCounter { suggestion, .. } => problem.advise(suggestion),
            Self::NothingShared { .. } => problem.advise("Record both with the same metric set."),
            Self::NoClocks { .. } | Self::NoFrames { .. } => {
                problem.advise("Compare it per second or per run.")
            }
            Self::Capture(error) => error.problem(),
            _ => problem,
        }
    }
}
