//! Files that belong to this process while it runs.

use std::fs::{self, File};
use std::path::{MAIN_SEPARATOR, Path};

use oascope_workspace::create_private_folder;
use tempfile::TempDir;

use crate::error::{OnFile, Result};

/// Holds the lock that marks a file as in use. The system drops it however the process ends.
pub fn claim(path: &Path) -> Option<File> {
    File::open(path).ok().filter(|file| file.try_lock().is_ok())
}

/// A folder for uploads, downloads and unpacked sessions, which lasts as long as this process.
pub struct Scratch {
    folder: TempDir,
    _claim: Option<File>,
}

impl Scratch {
    const CLAIM_FILE: &str = "in-use";
    const FOLDER: &str = "scratch";

    /// Clears away the folders of processes that were killed.
    pub fn remove_abandoned(cache: &Path) {
        for other in fs::read_dir(cache.join(Self::FOLDER)).into_iter().flatten().flatten() {
            if claim(&other.path().join(Self::CLAIM_FILE)).is_some() {
                // Left for the next start if it fails.
                let _ = fs::remove_dir_all(other.path());
            }
        }
    }

    pub fn create(cache: &Path) -> Result<Self> {
        let parent = cache.join(Self::FOLDER);
        let parent = create_private_folder(&parent)
            .and_then(|()| parent.canonicalize())
            .on_file("create", &parent)?;
        let folder = oascope_record::private_folder(&parent).on_file("write in", &parent)?;
        // Claimed before it has its name, or a process that starts now could take it for abandoned.
        let marker = tempfile::NamedTempFile::new_in(&folder).on_file("write in", &parent)?;
        let _claim = claim(marker.path());
        marker.persist(folder.path().join(Self::CLAIM_FILE))?;
        Ok(Self { folder, _claim })
    }

    pub fn holds(&self, path: &Path) -> bool {
        path.starts_with(&self.folder)
    }

    /// Cuts each path in `text` that lies in a [`Scratch::new_folder`] down to what follows that folder.
    pub fn remove_from(&self, text: &str) -> String {
        let prefix = format!("{}{MAIN_SEPARATOR}", self.folder.path().display());
        let mut parts = text.split(&prefix);
        let start = parts.next().unwrap_or_default();
        let rest = parts.map(|part| part.split_once(MAIN_SEPARATOR).map_or(part, |both| both.1));
        std::iter::once(start).chain(rest).collect()
    }

    pub fn new_folder(&self) -> Result<TempDir> {
        TempDir::new_in(&self.folder).on_file("write in", self.folder.path())
    }
}
