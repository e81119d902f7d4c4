//! Installs Intel's published metric files for the user, from Mesa's release or a local copy.
//!
//! Files are gathered and checked in a staging folder, so a failure leaves what was installed as it was.

mod archive;
mod download;
mod error;
mod stage;
mod staging;

use std::fs::File;
use std::path::{Path, PathBuf};

use oascope_metrics::Catalog;

pub use error::InstallError;
pub use stage::Stage;
pub use staging::Installed;
use staging::Staging;

#[derive(Clone, Debug)]
pub enum Upstream {
    /// A tarball to download, and its SHA-256 in hex.
    Download { url: String, sha256: String },
    /// A folder, a tarball (plain, gzip or xz) or one metric file.
    Local(PathBuf),
}

impl Upstream {
    pub const MESA_URL: &str = "https://archive.mesa3d.org/mesa-25.0.7.tar.xz";
    pub const MESA_SHA256: &str =
        "592272df3cf01e85e7db300c449df5061092574d099da275d19e97ef0510f8a6";

    pub fn mesa() -> Upstream {
        Upstream::Download { url: Upstream::MESA_URL.into(), sha256: Upstream::MESA_SHA256.into() }
    }
}

/// Installs into [`Catalog::install_folder`], and keeps the sets that were there. `progress` cancels with false.
pub fn install(
    source: &Upstream,
    mut progress: impl FnMut(Stage) -> bool,
) -> Result<Installed, InstallError> {
    let mut staging = Staging::new(Catalog::install_folder().ok_or(InstallError::NoHome)?)?;
    let origin = match source {
        Upstream::Download { url, sha256 } => {
            let mut tarball = staging.scratch_file()?;
            download::download(url, sha256, &mut tarball, &mut progress)?;
            archive::gather(tarball, url, &mut staging, &mut progress)?;
            url.clone()
        }
        Upstream::Local(path) => {
            gather_local(path, &mut staging, &mut progress)?;
            path.display().to_string()
        }
    };
    staging.commit(&origin)
}

fn gather_local(
    path: &Path,
    staging: &mut Staging,
    progress: &mut dyn FnMut(Stage) -> bool,
) -> Result<(), InstallError> {
    let unreadable = |path: &Path, cause| InstallError::Unreadable { path: path.into(), cause };
    let open = |path: &Path| File::open(path).map_err(|cause| unreadable(path, cause));
    if !path.is_dir() && !Staging::wants(path) {
        let file = open(path)?;
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("xml")) {
            return Err(InstallError::Misnamed { path: path.into() });
        }
        return archive::gather(file, &path.display().to_string(), staging, progress);
    }
    for entry in walkdir::WalkDir::new(path).sort_by_file_name() {
        let found = entry.map_err(|error| unreadable(path, error.into()))?.into_path();
        if Staging::wants(&found) && found.is_file() {
            let origin = found.display().to_string();
            staging.add(&found, origin, open(&found)?, |cause| unreadable(&found, cause))?;
        }
    }
    Ok(())
}
