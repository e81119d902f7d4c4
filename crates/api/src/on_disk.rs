//! Notices when the file of an open capture is changed or replaced.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

#[derive(PartialEq)]
pub struct FileStamp {
    path: PathBuf,
    length: u64,
    modified: Option<SystemTime>,
    /// Tells a replacement that has the same length and time.
    created: Option<SystemTime>,
}

impl FileStamp {
    pub fn of(path: &Path) -> Option<FileStamp> {
        let file = path.metadata().ok()?;
        let (modified, created) = (file.modified().ok(), file.created().ok());
        Some(FileStamp { path: path.to_owned(), length: file.len(), modified, created })
    }

    /// A file that is gone has not changed: what is open can still be read, and there is nothing newer.
    pub fn is_outdated(&self) -> bool {
        FileStamp::of(&self.path).is_some_and(|now| now != *self)
    }
}
