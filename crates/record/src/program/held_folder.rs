//! A temporary folder that is locked while its recorder lives, so that others can tell when that was killed.

use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::Path;

use nix::unistd::Uid;
use tempfile::TempDir;

pub struct HeldFolder {
    folder: TempDir,
    _lock: File,
}

impl HeldFolder {
    /// No other user can enter it. Those that this user's killed recorders left in `parent` are removed.
    pub fn create(parent: &Path) -> io::Result<HeldFolder> {
        // A lock on a folder is not seen by other machines that share the disk.
        let host = fs::read_to_string("/proc/sys/kernel/hostname").unwrap_or_default();
        let prefix = format!(
            "oascope-zones@{}@",
            host.replace(|letter: char| !letter.is_alphanumeric(), "")
        );
        remove_abandoned(parent, &prefix);
        let mut builder = tempfile::Builder::new();
        builder.permissions(Permissions::from_mode(0o700)).prefix(&prefix);
        loop {
            // Until it is locked, another recorder may take it for abandoned.
            let folder = builder.tempdir_in(parent)?;
            let lock = match File::open(&folder) {
                Err(error) if error.kind() == ErrorKind::NotFound => continue,
                opened => opened?,
            };
            lock.lock()?;
            if folder.path().try_exists()? {
                return Ok(HeldFolder { folder, _lock: lock });
            }
        }
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

fn remove_abandoned(parent: &Path, prefix: &str) {
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(prefix.as_bytes())
            && entry.metadata().is_ok_and(|it| it.is_dir() && it.uid() == Uid::effective().as_raw())
            && let Ok(folder) = File::open(entry.path())
            // Shared, or a layer would take us for its recorder.
            && folder.try_lock_shared().is_ok()
        {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_our_abandoned_folders_are_removed() {
        let parent = tempfile::tempdir().unwrap();
        let held = HeldFolder::create(parent.path()).unwrap();
        let [abandoned, link] = ["1", "2"].map(|end| held.path().with_extension(end));
        let other = parent.path().join("oascope-abcdef");
        for folder in [&abandoned, &other] {
            fs::create_dir(folder).unwrap();
            fs::write(folder.join("7-1"), []).unwrap();
        }
        std::os::unix::fs::symlink(&other, &link).unwrap();
        HeldFolder::create(parent.path()).unwrap();
        assert!(!abandoned.exists() && held.path().exists() && link.join("7-1").exists());
    }
}
