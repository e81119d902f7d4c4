use std::io;
use std::path::PathBuf;

use oascope_metrics::MetricsError;
use oascope_problem::{Curable, Cure, ErrorCode, Problem};

/// Why nothing was installed.
#[derive(Debug, thiserror::Error)]
pub enum InstallError {
    #[error("no home folder is known")]
    NoHome,

    #[error("cannot run curl: {cause}")]
    NoCurl { url: String, cause: io::Error },

    #[error("cannot download {url}: {cause}")]
    Download { url: String, cause: String },

    #[error("{url} has the SHA-256 checksum {found}, not {expected}, so nothing was installed")]
    Checksum { url: String, expected: String, found: String },

    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },

    #[error("{origin} is not an intact tar archive (plain, gzip or xz): {cause}")]
    BadArchive { origin: String, cause: io::Error },

    #[error("{origin} holds the path {entry:?}, which leaves its folder, so nothing was installed")]
    EscapingPath { origin: String, entry: PathBuf },

    #[error("{what} is over the limit of {limit_mib} MiB")]
    TooLarge { what: String, limit_mib: u64 },

    #[error("{origin} holds no oa-PLATFORM.xml file")]
    NothingFound { origin: String },

    #[error("{} is not named after a platform", path.display())]
    Misnamed { path: PathBuf },

    #[error("cannot write in {}: {cause}", folder.display())]
    Unwritable { folder: PathBuf, cause: io::Error },

    #[error("nothing was installed: {0}")]
    BrokenFile(MetricsError),

    #[error("cancelled")]
    Cancelled,
}

impl Curable for InstallError {
    fn problem(&self) -> Problem {
        let problem = Problem::failed(self);
        match self {
            Self::NoHome => problem.advise("Set HOME or XDG_DATA_HOME."),
            Self::NoCurl { url, .. } => problem
                .advise(format!("Install it, or download {url} another way."))
                .cure(Cure::InstallFromFile),
            Self::Download { .. } => {
                problem.advise("Try again, or fetch it another way.").cure(Cure::InstallFromFile)
            }
            Self::Checksum { .. } => {
                problem.advise("The download was damaged or replaced: try again.")
            }
            Self::Unreadable { .. } => {
                problem.advise("Give a folder or a tarball that holds oa-PLATFORM.xml files.")
            }
            Self::BadArchive { .. } => problem.advise("Fetch it again."),
            Self::EscapingPath { .. } => problem.advise("Do not trust this archive."),
            Self::TooLarge { .. } => {
                problem.advise("Give the folder or release that holds Intel's metric files.")
            }
            Self::NothingFound { .. } => problem.advise("Mesa keeps them in src/intel/perf."),
            Self::Misnamed { .. } => {
                problem.advise("Name it oa-PLATFORM.xml, such as oa-tglgt2.xml.")
            }
            Self::Unwritable { .. } => {
                problem.advise("Make room or permit it, or set XDG_DATA_HOME.")
            }
            Self::BrokenFile(error) => Problem { cure: error.problem().cure, ..problem },
            Self::Cancelled => Problem::new(ErrorCode::Cancelled, self),
        }
    }
}
