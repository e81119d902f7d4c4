use std::io;
use std::path::PathBuf;

use oascope_metrics::{MetricsError, Unit, format_value};
use oascope_problem::{Curable, Cure, Problem};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The plan contradicts itself.
    #[error(transparent)]
    Plan(Problem),
    /// The device, or its sets, cannot give what was asked for.
    #[error(transparent)]
    Device(#[from] Problem),
    #[error(transparent)]
    Metrics(#[from] MetricsError),
    #[error(transparent)]
    Simulator(#[from] oascope_sim::Error),
    #[error("{} exists already", path.display())]
    Exists { path: PathBuf },
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error("another program is recording into {}", path.display())]
    InUse { path: PathBuf },
    #[error("the disk is nearly full, with {} left", format_value((*free_bytes).into(), &Unit::new("bytes")))]
    DiskNearlyFull { free_bytes: u64 },
    #[error("cannot run {program}: {cause}")]
    Command { program: String, cause: io::Error },
    #[error("this recording keeps no ring to dump")]
    NoRing,
    #[error("the ring holds no interval yet")]
    NothingYet,
    #[error(transparent)]
    Capture(#[from] oascope_capture::CaptureError),
    #[error("the recording has ended")]
    Ended,
    /// It failed on the way, and the file holds what came before.
    #[error("{cause}")]
    CutShort { path: PathBuf, cause: Box<Error> },
}

impl Curable for Error {
    fn problem(&self) -> Problem {
        let problem = Problem::failed(self);
        match self {
            Self::Plan(problem) | Self::Device(problem) => problem.clone(),
            Self::Metrics(error) => error.problem(),
            Self::Simulator(error) => error.problem(),
            Self::Capture(error) => error.problem(),
            Self::Exists { .. } => problem.advise("Choose another name.").cure(Cure::Overwrite),
            Self::Write { .. } => {
                problem.advise("Choose a file in a folder that exists, is yours and has room.")
            }
            Self::InUse { .. } => problem.advise("Stop it, or choose another name."),
            Self::DiskNearlyFull { .. } => problem.advise("Make room, or choose a longer period."),
            Self::NothingYet => problem.advise("Try again in a moment."),
            Self::CutShort { path, cause } => cause.problem().advise(format!(
                "The recording stopped early. {} holds what came before.",
                path.display()
            )),
            _ => problem,
        }
    }
}
