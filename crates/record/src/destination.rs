//! Where a capture goes. Nothing is replaced unasked.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use oascope_problem::Problem;
use tempfile::TempDir;

use crate::sink::Sink;
use crate::{Error, privilege};

pub(crate) struct Destination {
    pub path: PathBuf,
    /// Keeps other recorders from the file while it is open.
    pub locks: bool,
    overwrite: bool,
    may_exist: bool,
    /// A command runs, and could swap the file or its folder for a link.
    unprivileged: bool,
}

impl Destination {
    /// Fails early, so that a GPU is not disturbed for a file that cannot be written.
    pub fn new(path: &Path, overwrite: bool, runs_command: bool) -> Result<Destination, Error> {
        refuse_dash(path)?;
        let existing = fs::metadata(path).ok().map(|metadata| metadata.file_type());
        // As `mktemp` leaves it.
        let is_empty =
            fs::symlink_metadata(path).is_ok_and(|file| file.is_file() && file.len() == 0);
        let may_exist = overwrite || is_empty || existing.is_some_and(holds_nothing);
        let destination = Destination {
            path: path.to_owned(),
            locks: true,
            overwrite,
            may_exist,
            unprivileged: runs_command,
        };
        match existing {
            Some(kind) if kind.is_dir() => Err(destination.failed(ErrorKind::IsADirectory.into())),
            Some(_) if !may_exist => Err(Error::Exists { path: destination.path }),
            _ => Ok(destination),
        }
    }

    pub fn create(&self) -> Result<Sink, Error> {
        let create = || match File::create_new(&self.path).inspect(privilege::hand_over) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists && self.may_exist => {
                File::options().write(true).create(true).truncate(false).open(&self.path)
            }
            created => created,
        };
        let file = self.on_file(create).map_err(|cause| match cause.kind() {
            ErrorKind::AlreadyExists => Error::Exists { path: self.path.clone() },
            _ => self.failed(cause),
        })?;
        // Windows would keep readers out too. A file system that has no locks is still recorded on.
        let locks = self.locks && cfg!(unix) && file.metadata().is_ok_and(|it| it.is_file());
        if locks && matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(Error::InUse { path: self.path.clone() });
        }
        let sink = Sink::new(file).map_err(|cause| self.failed(cause))?;
        // The file was empty when we looked, and another recorder has filled it since.
        if sink.has_old_contents() && !self.overwrite {
            return Err(Error::Exists { path: self.path.clone() });
        }
        Ok(sink)
    }

    /// Leaves a link, a pipe or a device in place.
    pub fn remove(&self) {
        if fs::symlink_metadata(&self.path).is_ok_and(|metadata| metadata.is_file()) {
            let _ = self.on_file(|| fs::remove_file(&self.path));
        }
    }

    fn on_file<T: Send>(&self, work: impl FnOnce() -> io::Result<T> + Send) -> io::Result<T> {
        privilege::run(self.unprivileged, work)?
    }

    pub fn failed(&self, cause: io::Error) -> Error {
        Error::Write { path: self.path.clone(), cause }
    }
}

/// Whoever writes `-` means standard output, and wants no file of that name.
pub fn refuse_dash(path: &Path) -> Result<(), Error> {
    if path != Path::new("-") {
        return Ok(());
    }
    let problem = Problem::failed("the output cannot be called -");
    Err(Error::Plan(problem.advise("Name a file, or /dev/stdout for a pipe.")))
}

/// A pipe or `/dev/null`.
#[cfg(unix)]
fn holds_nothing(kind: fs::FileType) -> bool {
    use std::os::unix::fs::FileTypeExt;
    kind.is_fifo() || kind.is_char_device()
}

#[cfg(not(unix))]
fn holds_nothing(_: fs::FileType) -> bool {
    false
}

/// Makes a folder for captures unless it exists. Under sudo, what is made belongs to the user.
pub fn create_folder(path: &Path) -> Result<(), Error> {
    refuse_dash(path)?;
    if path.is_dir() || path.as_os_str().is_empty() {
        return Ok(());
    }
    path.parent().map_or(Ok(()), create_folder)?;
    fs::create_dir(path).map_err(|cause| Error::Write { path: path.to_owned(), cause })?;
    File::open(path).iter().for_each(privilege::hand_over);
    Ok(())
}

/// A temporary folder that no other user can enter, since counters tell of everyone's work.
pub fn private_folder(parent: &Path) -> io::Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix("oascope-").tempdir_in(parent)
}
