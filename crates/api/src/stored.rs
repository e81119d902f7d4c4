//! The app's own files: versioned JSON, replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use parking_lot::Mutex;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::error::{ApiError, OnFile, Result};

const VERSION: u64 = 1;
const MAX_STORED_BYTES: u64 = 16 << 20;

#[derive(Serialize)]
struct Versioned<T> {
    version: u64,
    #[serde(flatten)]
    content: T,
}

/// Reads a text file that an editor may have saved with a byte order mark.
pub fn read_text(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_STORED_BYTES + 1).read_to_end(&mut bytes))
        .on_file("read", path)?;
    if bytes.len() as u64 > MAX_STORED_BYTES {
        return Err(format!("it is larger than the limit of {} MiB", MAX_STORED_BYTES >> 20))
            .on_file("read", path);
    }
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.into_owned()),
        (_, _, true) => Err("it is not UTF-8 text; save it again as UTF-8").on_file("read", path),
    }
}

pub fn read<T: DeserializeOwned>(path: &Path) -> Result<T> {
    read_checked(path, |_| Ok(()))
}

/// `check` may refuse the file as being of another kind, before its version is looked at.
pub fn read_checked<T: DeserializeOwned>(
    path: &Path,
    check: impl Fn(&Value) -> Result<(), String>,
) -> Result<T> {
    let text = read_text(path)?;
    let damaged = |error| {
        ApiError::failed(format!("{} is damaged ({error}); mend or remove it", path.display()))
    };
    let json: Value = serde_json::from_str(&text).map_err(damaged)?;
    check(&json).on_file("open", path)?;
    if let Some(version) = json["version"].as_u64().filter(|&version| version > VERSION) {
        return Err(format!("it is of version {version}, from a newer oascope; update this one"))
            .on_file("read", path);
    }
    // From the text again, so that an error has its line.
    serde_json::from_str(&text).map_err(damaged)
}

pub fn to_bytes<T: Serialize>(content: &T) -> Result<Vec<u8>> {
    let mut bytes = serde_json::to_vec_pretty(&Versioned { version: VERSION, content })?;
    bytes.push(b'\n');
    if bytes.len() as u64 > MAX_STORED_BYTES {
        return Err(ApiError::failed(format!(
            "that is more than the {} MiB that is stored",
            MAX_STORED_BYTES >> 20
        )));
    }
    // What nests too deeply to be read back must not replace a good file.
    serde_json::from_slice::<Value>(&bytes)?;
    Ok(bytes)
}

pub fn write<T: Serialize>(path: &Path, content: &T) -> Result<()> {
    let bytes = to_bytes(content)?;
    replace_file(path, |file| file.write_all(&bytes).on_file("write", path))
}

/// Fills a temporary file, which takes the place of `path` only once it is whole and on the disk.
pub fn replace_file(path: &Path, fill: impl FnOnce(&mut File) -> Result<()>) -> Result<()> {
    // Settings are often links into a repository, and it is the file at the end that is meant.
    let path = &path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).on_file("create", folder)?;
    // Not `tempfile_in`, whose files only their owner can read.
    let create = |path: &Path| File::create_new(path);
    let mut file = tempfile::Builder::new().make_in(folder, create).on_file("write", path)?;
    fill(file.as_file_mut())?;
    file.as_file().sync_all().on_file("write", path)?;
    file.persist(path).map_err(io::Error::from).on_file("write", path)?;
    Ok(())
}

/// A stored value that starts out as its default. It is read anew each time, as another window may have changed it.
pub struct Store<T> {
    path: Mutex<PathBuf>,
    content: std::marker::PhantomData<fn() -> T>,
}

impl<T: Default + Serialize + DeserializeOwned> Store<T> {
    pub fn new(path: PathBuf) -> Self {
        Self { path: Mutex::new(path), content: std::marker::PhantomData }
    }

    pub fn get(&self) -> Result<T> {
        Self::read_or_default(&self.path.lock())
    }

    /// A file that cannot be read is left as it is.
    pub fn update(&self, change: impl FnOnce(&mut T)) -> Result<()> {
        let path = self.path.lock();
        let mut content = Self::read_or_default(&path)?;
        change(&mut content);
        write(&path, &content)
    }

    fn read_or_default(path: &Path) -> Result<T> {
        if path.exists() { read(path) } else { Ok(T::default()) }
    }
}
