use std::path::PathBuf;

use oascope_capture::CaptureError;

#[derive(Debug, thiserror::Error)]
pub enum CompareError {
    #[error(
        "cannot read the rule \"{text}\": {problem}. Write it like 'GpuTime>+5%' or 'XVE_ACTIVE<-5%'"
    )]
    BadGate { text: String, problem: &'static str },
    #[error(
        "the side \"{name}\" holds no captures. `oascope record --repeat N` makes a folder of runs"
    )]
    NoRuns { name: String },
    #[error("cannot list {}: {cause}", .folder.display())]
    Folder { folder: PathBuf, cause: std::io::Error },
    #[error(
        "nothing was measured in the chosen part of {run}, which is {length} long. Check the range, the warm-up and the context"
    )]
    EmptyRun { run: String, length: String },
    #[error("neither side has a counter \"{name}\".{suggestion}")]
    UnknownCounter { name: String, suggestion: String },
    #[error("the rule {rule} cannot be judged: {symbol} is {reason}")]
    UnjudgedGate { rule: String, symbol: String, reason: String },
    #[error("no counter has a value on both sides{example}. Record both with the same metric set")]
    NothingShared { example: String },
    #[error("{run} has no count of GPU clocks. Compare it per second or per run")]
    NoClocks { run: String },
    #[error(transparent)]
    Capture(#[from] CaptureError),
}
