//! Where a capture goes. Nothing is replaced unasked.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::{Error, privilege};

pub(crate) struct Destination {
    pub path: PathBuf,
    may_exist: bool,
}

impl Destination {
    /// Fails early, so that a GPU is not disturbed for a file that cannot be written.
    pub fn new(path: &Path, overwrite: bool) -> Result<Destination, Error> {
        let existing = fs::metadata(path).ok().map(|metadata| metadata.file_type());
        // As `mktemp` leaves it.
        let is_empty =
            fs::symlink_metadata(path).is_ok_and(|file| file.is_file() && file.len() == 0);
        let may_exist = overwrite || is_empty || existing.is_some_and(holds_nothing);
        let destination = Destination { path: path.to_owned(), may_exist };
        match existing {
            Some(kind) if kind.is_dir() => Err(destination.failed(ErrorKind::IsADirectory.into())),
            Some(_) if !may_exist => Err(Error::Exists { path: destination.path }),
            _ => Ok(destination),
        }
    }

    pub fn create(&self) -> Result<File, Error> {
        match File::create_new(&self.path).inspect(privilege::hand_over) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => match self.may_exist {
                true => File::create(&self.path).map_err(|cause| self.failed(cause)),
                false => Err(Error::Exists { path: self.path.clone() }),
            },
            created => created.map_err(|cause| self.failed(cause)),
        }
    }

    /// Leaves a link, a pipe or a device in place.
    pub fn remove(&self) {
        if fs::symlink_metadata(&self.path).is_ok_and(|metadata| metadata.is_file()) {
            let _ = fs::remove_file(&self.path);
        }
    }

    pub fn failed(&self, cause: io::Error) -> Error {
        Error::Write { path: self.path.clone(), cause }
    }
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
    if path.is_dir() || path.as_os_str().is_empty() {
        return Ok(());
    }
    path.parent().map_or(Ok(()), create_folder)?;
    fs::create_dir(path).map_err(|cause| Error::Write { path: path.to_owned(), cause })?;
    File::open(path).iter().for_each(privilege::hand_over);
    Ok(())
}
