//! The app's own files: versioned JSON, replaced whole or not at all.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::error::{Result, WorkspaceError, cannot};
use crate::whole_file::write_file;

const VERSION: u64 = 1;
const MAX_STORED_BYTES: u64 = 16 << 20;

#[derive(Serialize)]
struct Versioned<T> {
    version: u64,
    #[serde(flatten)]
    content: T,
}

/// Up to `length` bytes from the start of a file.
pub fn read_start(path: &Path, length: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(length).read_to_end(&mut bytes))
        .map_err(|error| cannot("read", path, error))?;
    Ok(bytes)
}

/// Reads a text file that an editor may have saved with a byte order mark.
pub fn read_text(path: &Path) -> Result<String> {
    let bytes = read_start(path, MAX_STORED_BYTES + 1)?;
    if bytes.len() as u64 > MAX_STORED_BYTES {
        let problem = format!("it is larger than the limit of {} MiB", MAX_STORED_BYTES >> 20);
        return Err(cannot("read", path, problem));
    }
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.into_owned()),
        (_, _, true) => Err(cannot("read", path, "it is not UTF-8 text; save it again as UTF-8")),
    }
}

fn read<T: DeserializeOwned>(path: &Path) -> Result<T> {
    read_checked(path, |_| Ok(()))
}

/// `check` may refuse the file as being of another kind, before its version is looked at.
pub fn read_checked<T: DeserializeOwned>(
    path: &Path,
    check: impl Fn(&Value) -> Result<(), &'static str>,
) -> Result<T> {
    let text = read_text(path)?;
    let damaged = |error: serde_json::Error| WorkspaceError::Damaged {
        path: path.to_owned(),
        problem: error.to_string(),
    };
    let json: Value = serde_json::from_str(&text).map_err(damaged)?;
    check(&json).map_err(|problem| cannot("open", path, problem))?;
    if let Some(version) = json["version"].as_u64().filter(|&version| version > VERSION) {
        return Err(WorkspaceError::Newer { path: path.to_owned(), version });
    }
    // From the text again, so that an error has its line.
    serde_json::from_str(&text).map_err(damaged)
}

/// `path` names the file in errors.
pub fn to_bytes<T: Serialize>(path: &Path, content: &T) -> Result<Vec<u8>> {
    let unfit = |error| cannot("write", path, error);
    let mut bytes =
        serde_json::to_vec_pretty(&Versioned { version: VERSION, content }).map_err(unfit)?;
    bytes.push(b'\n');
    if bytes.len() as u64 > MAX_STORED_BYTES {
        let problem =
            format!("that is more than the {} MiB that is stored", MAX_STORED_BYTES >> 20);
        return Err(cannot("write", path, problem));
    }
    // What nests too deeply to be read back must not replace a good file.
    serde_json::from_slice::<Value>(&bytes).map_err(unfit)?;
    Ok(bytes)
}

pub fn write<T: Serialize>(path: &Path, content: &T) -> Result<()> {
    write_bytes(path, &to_bytes(path, content)?)
}

/// Makes the file's folder if need be.
pub fn write_bytes(path: &Path, bytes: &[u8]) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).map_err(|error| cannot("create", folder, error))?;
    write_file(path, &[], |out| out.write_all(bytes).map_err(|error| cannot("write", path, error)))
}

/// Waits for the lock on the files in `path`'s folder, which every thread and process takes to change one of them.
///
/// It is held until the result is dropped, or the process ends.
pub fn lock_beside(path: &Path) -> Result<File> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).map_err(|error| cannot("create", folder, error))?;
    let opened = File::options().append(true).create(true).open(folder.join(".lock"));
    opened.and_then(|file| file.lock().map(|()| file)).map_err(|error| cannot("write", path, error))
}

/// A stored value that starts out as its default. It is read anew each time, as another window may have changed it.
pub struct Store<T> {
    path: PathBuf,
    content: std::marker::PhantomData<fn() -> T>,
}

impl<T: Default + Serialize + DeserializeOwned> Store<T> {
    pub fn new(path: PathBuf) -> Self {
        Self { path, content: std::marker::PhantomData }
    }

    pub fn get(&self) -> Result<T> {
        if self.path.exists() { read(&self.path) } else { Ok(T::default()) }
    }

    /// A file that cannot be read is left as it is.
    pub fn update<R>(&self, change: impl FnOnce(&mut T) -> R) -> Result<R> {
        let _lock = lock_beside(&self.path)?;
        let mut content = self.get()?;
        let result = change(&mut content);
        write(&self.path, &content).map(|()| result)
    }
}
