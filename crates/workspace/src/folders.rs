//! Where the user's files are kept.

use std::path::{Path, PathBuf};
use std::{fs, io};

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

    /// Closes them to other users, since recordings and recent files tell what their owner works on.
    pub fn make_private(&self) {
        for folder in [&self.config, &self.data, &self.cache] {
            // A read-only home must not keep the app from starting.
            let _ = create_private_folder(folder);
        }
    }

    /// Recordings wait here until they are saved or discarded. Not the cache, which may be cleared at any time.
    pub fn unsaved(&self) -> PathBuf {
        let folder = self.data.join("unsaved");
        // Open captures are known by their real paths, and a home folder is often behind a link.
        folder.canonicalize().unwrap_or(folder)
    }
}

/// Makes a folder that no other user can enter, or closes one that exists.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let owners_rights = fs::metadata(path)?.permissions().mode() & 0o700;
        // Some file systems have no modes.
        let _ = fs::set_permissions(path, fs::Permissions::from_mode(owners_rights));
    }
    Ok(())
}
