//! A file that is being written, and does not have its name yet.

use std::fs::File;
use std::io;
use std::path::Path;

use tempfile::NamedTempFile;

/// It vanishes if it is dropped.
pub enum Draft {
    /// The system frees it even if we are killed.
    Nameless(File),
    Named(NamedTempFile),
}

impl Draft {
    /// Has the mode of any new file: the usual temporary one would stay private to its owner.
    pub fn new_in(folder: &Path) -> io::Result<Draft> {
        match nameless::create(folder) {
            Some(file) => Ok(Draft::Nameless(file)),
            None => hidden_name(folder, |path| File::create_new(path)).map(Draft::Named),
        }
    }

    pub fn file(&self) -> &File {
        match self {
            Draft::Nameless(file) => file,
            Draft::Named(named) => named.as_file(),
        }
    }

    /// Replaces `target`, which lies in `folder`, in one step.
    pub fn publish(self, folder: &Path, target: &Path) -> io::Result<()> {
        let named = match self {
            // A link cannot replace a file, as renaming can.
            Draft::Nameless(file) => {
                hidden_name(folder, |path| nameless::link(&file, path))?.into_temp_path()
            }
            Draft::Named(named) => named.into_temp_path(),
        };
        named.persist(target).map_err(|failure| failure.error)
    }
}

fn hidden_name<T>(
    folder: &Path,
    make: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<NamedTempFile<T>> {
    tempfile::Builder::new().prefix(".oascope-").suffix(".partial").make_in(folder, make)
}

#[cfg(target_os = "linux")]
mod nameless {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::os::unix::fs::OpenOptionsExt;
    use std::path::{Path, PathBuf};

    use nix::fcntl::{AT_FDCWD, AtFlags};

    /// `None` where the file system has no such files, or there is no `/proc` to link one through.
    pub fn create(folder: &Path) -> Option<File> {
        let folder = Path::new(".").join(folder);
        let file = File::options().write(true).custom_flags(nix::libc::O_TMPFILE).open(folder);
        file.ok().filter(|file| handle(file).exists())
    }

    pub fn link(file: &File, path: &Path) -> io::Result<()> {
        let follow = AtFlags::AT_SYMLINK_FOLLOW;
        Ok(nix::unistd::linkat(AT_FDCWD, &handle(file), AT_FDCWD, path, follow)?)
    }

    fn handle(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}

#[cfg(not(target_os = "linux"))]
mod nameless {
    use std::fs::File;
    use std::io;
    use std::path::Path;

    pub fn create(_: &Path) -> Option<File> {
        None
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
