use std::io;
use std::path::PathBuf;

use oascope_metrics::MetricsError;

/// Why nothing was installed. Each message names the cure.
#[derive(Debug, thiserror::Error)]
pub enum InstallError {
    #[error("no home folder is known. Set HOME or XDG_DATA_HOME")]
    NoHome,

    #[error(
        "cannot run curl: {cause}. Install it, or download {url} and give that file to `oascope metrics install --from`"
    )]
    NoCurl { url: String, cause: io::Error },

    #[error(
        "cannot download {url}: {cause}. Try again, or fetch it another way and give the file to `oascope metrics install --from`"
    )]
    Download { url: String, cause: String },

    #[error(
        "{url} has the SHA-256 checksum {found}, not {expected}, so nothing was installed. The download was damaged or replaced: try again"
    )]
    Checksum { url: String, expected: String, found: String },

    #[error("cannot read {}: {cause}. Give a folder or a tarball that holds oa-PLATFORM.xml files", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },

    #[error("{origin} is not an intact tar archive (plain, gzip or xz): {cause}. Fetch it again")]
    BadArchive { origin: String, cause: io::Error },

    #[error(
        "{origin} holds the path {entry:?}, which leaves its folder, so nothing was installed. Do not trust this archive"
    )]
    EscapingPath { origin: String, entry: PathBuf },

    #[error(
        "{what} is over the limit of {limit_mib} MiB. Give the folder or release that holds Intel's metric files"
    )]
    TooLarge { what: String, limit_mib: u64 },

    #[error("{origin} holds no oa-PLATFORM.xml file. Mesa keeps them in src/intel/perf")]
    NothingFound { origin: String },

    #[error("{} is not named after a platform. Name it oa-PLATFORM.xml, such as oa-tglgt2.xml", path.display())]
    Misnamed { path: PathBuf },

    #[error("cannot write in {}: {cause}. Make room or permit it, or set XDG_DATA_HOME", folder.display())]
    Unwritable { folder: PathBuf, cause: io::Error },

    #[error("nothing was installed: {0}")]
    BrokenFile(MetricsError),

    #[error("cancelled")]
    Cancelled,
}
