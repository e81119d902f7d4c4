//! Where the user's files are kept.

use std::path::PathBuf;

use crate::error::{Result, WorkspaceError};

pub struct Folders {
    pub config: PathBuf,
    pub data: PathBuf,
    pub cache: PathBuf,
}

impl Folders {
    pub fn of_user() -> Result<Self> {
        let ours = |base: Option<PathBuf>| {
            base.map(|base| base.join("oascope")).ok_or(WorkspaceError::NoHome)
        };
        Ok(Self {
            config: ours(dirs::config_dir())?,
            data: ours(dirs::data_dir())?,
            cache: ours(dirs::cache_dir())?,
        })
    }

    /// Recordings wait here until they are saved or discarded. Not the cache, which may be cleared at any time.
    pub fn unsaved(&self) -> PathBuf {
        let folder = self.data.join("unsaved");
        // Open captures are known by their real paths, and a home folder is often behind a link.
        folder.canonicalize().unwrap_or(folder)
    }
}
