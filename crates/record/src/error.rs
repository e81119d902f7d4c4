use std::io;
use std::path::PathBuf;

use oascope_device::Problem;
use oascope_metrics::MetricsError;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The plan contradicts itself.
    #[error("{0}")]
    Plan(String),
    #[error(transparent)]
    Device(#[from] Problem),
    #[error(transparent)]
    Metrics(#[from] MetricsError),
    /// The sets that were named do not give what was asked for.
    #[error("{0}")]
    Sets(String),
    #[error(transparent)]
    Simulator(#[from] oascope_sim::Error),
    #[error("{} exists already. Choose another name, or pass --force to replace it", path.display())]
    Exists { path: PathBuf },
    #[error("cannot write {}: {cause}. Choose a file in a folder that exists, is yours and has room", path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error("cannot run {program}: {cause}")]
    Command { program: String, cause: io::Error },
    #[error("this recording keeps no ring to dump")]
    NoRing,
    #[error("the ring holds no interval yet. Try again in a moment")]
    NothingYet,
    #[error(transparent)]
    Capture(#[from] oascope_capture::CaptureError),
    #[error("the recording has ended")]
    Ended,
    /// It failed on the way, and the file holds what came before.
    #[error("{cause}\nThe recording stopped early. {} holds what came before.", path.display())]
    CutShort { path: PathBuf, cause: Box<Error> },
}
