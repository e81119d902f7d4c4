//! The files that the user has opened or chosen.
//!
//! No command takes a path. The UI names a file by a number that was granted here, for reading or for writing, so a
//! page that has been taken over reaches no other file.

use std::ffi::OsStr;
use std::fs::File;
use std::path::{Path, PathBuf};

use oascope_workspace::{file_name, unused_path};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use tempfile::{NamedTempFile, TempDir};
use ts_rs::TS;

use crate::error::{ApiError, OnFile, Result};
use crate::scratch::Scratch;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct FileId(usize);

/// A file that the UI may name in commands.
#[derive(Clone, Debug, Serialize, TS)]
pub struct FileRef {
    pub(crate) id: FileId,
    name: String,
    /// The path, for display. Null for a temporary file.
    location: Option<String>,
}

/// One choice of file type in a save dialog.
#[derive(Debug, Deserialize, TS)]
pub struct FileFilter {
    pub name: String,
    pub extensions: Vec<String>,
}

/// The system's file dialogs. Each call blocks until the user has answered.
pub trait Dialogs: Send + Sync {
    fn choose_files(&self) -> Vec<PathBuf>;
    fn choose_destination(&self, name: &str, filters: &[FileFilter]) -> Option<PathBuf>;
}

/// GTK's dialog gives a name as it was typed.
struct AddsExtension(Box<dyn Dialogs>);

impl Dialogs for AddsExtension {
    fn choose_files(&self) -> Vec<PathBuf> {
        self.0.choose_files()
    }

    fn choose_destination(&self, name: &str, filters: &[FileFilter]) -> Option<PathBuf> {
        let path = self.0.choose_destination(name, filters)?;
        // The end of `driver 1.2` is none.
        let is_word =
            |text: &OsStr| text.as_encoded_bytes().first().is_some_and(u8::is_ascii_alphabetic);
        let usual = filters.iter().flat_map(|filter| &filter.extensions).next();
        let Some(usual) = usual.filter(|_| !path.extension().is_some_and(is_word)) else {
            return Some(path);
        };
        // The dialog has not asked whether a file of the longer name may be replaced.
        Some(unused_path(path.parent()?, &format!("{}.{}", file_name(&path), safe_name(usual))))
    }
}

#[derive(Serialize, TS)]
pub struct Destination {
    pub file: FileRef,
    /// Whether the page is to download the file once it is written.
    pub download: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Open,
    Write,
    /// Written by a command and then downloaded.
    Export,
    Download,
}

/// A file on its way from a browser. It vanishes if it is dropped unfinished.
pub struct Upload {
    partial: NamedTempFile,
    path: PathBuf,
}

impl Upload {
    /// A handle to write the content through.
    pub fn file(&self) -> std::io::Result<File> {
        self.partial.reopen()
    }
}

pub struct Files {
    grants: Mutex<Vec<(PathBuf, Access)>>,
    offered: Mutex<Vec<FileRef>>,
    dialogs: Option<Box<dyn Dialogs>>,
    cache: PathBuf,
    scratch: Mutex<Option<Scratch>>,
}

impl Files {
    pub fn new(cache: &Path, dialogs: Option<Box<dyn Dialogs>>) -> Self {
        Scratch::remove_abandoned(cache);
        let dialogs = dialogs.map(|inner| Box::new(AddsExtension(inner)) as Box<dyn Dialogs>);
        let (grants, offered, scratch) = Default::default();
        Self { grants, offered, dialogs, cache: cache.to_owned(), scratch }
    }

    pub fn grant(&self, path: &Path, access: Access) -> FileRef {
        let grant = (std::path::absolute(path).unwrap_or_else(|_| path.to_owned()), access);
        let (name, location) = (file_name(path), self.location(&grant.0));
        let mut grants = self.grants.lock();
        let index = grants.iter().position(|granted| *granted == grant).unwrap_or_else(|| {
            grants.push(grant);
            grants.len() - 1
        });
        FileRef { id: FileId(index), name, location }
    }

    pub fn location(&self, path: &Path) -> Option<String> {
        (!self.is_temporary(path)).then(|| path.display().to_string())
    }

    pub fn is_temporary(&self, path: &Path) -> bool {
        self.scratch.lock().as_ref().is_some_and(|scratch| scratch.holds(path))
    }

    /// A message without the folders in which uploads lie, which mean nothing to the user.
    pub fn without_scratch(&self, message: String) -> String {
        match &*self.scratch.lock() {
            Some(scratch) => scratch.remove_from(&message),
            None => message,
        }
    }

    fn granted(&self, FileId(index): FileId, allowed: &[Access], purpose: &str) -> Result<PathBuf> {
        match self.grants.lock().get(index) {
            Some((path, access)) if allowed.contains(access) => Ok(path.clone()),
            _ => Err(ApiError::bad_request(format!("file {index} was not chosen for {purpose}"))),
        }
    }

    pub fn source(&self, file: FileId) -> Result<PathBuf> {
        self.granted(file, &[Access::Open], "opening")
    }

    pub fn destination(&self, file: FileId) -> Result<PathBuf> {
        self.granted(file, &[Access::Write, Access::Export], "writing")
    }

    pub fn download(&self, file: FileId) -> Result<PathBuf> {
        self.granted(file, &[Access::Export, Access::Download], "download")
    }

    /// None in a browser.
    pub fn dialogs(&self) -> Option<&dyn Dialogs> {
        self.dialogs.as_deref()
    }

    /// Asks the user where to write, or in a browser makes room for a download. None if they decline.
    pub fn choose_destination(
        &self,
        name: &str,
        filters: &[FileFilter],
    ) -> Result<Option<Destination>> {
        let name = safe_name(name);
        let chosen = match self.dialogs() {
            Some(dialogs) => {
                dialogs.choose_destination(&name, filters).map(|path| (path, Access::Write))
            }
            None => Some((self.scratch_folder()?.join(name), Access::Export)),
        };
        let download = self.dialogs.is_none();
        Ok(chosen.map(|(path, access)| Destination { file: self.grant(&path, access), download }))
    }

    pub fn offer(&self, paths: &[PathBuf]) {
        self.offered.lock().extend(paths.iter().map(|path| self.grant(path, Access::Open)));
    }

    pub fn take_offered(&self) -> Vec<FileRef> {
        std::mem::take(&mut self.offered.lock())
    }

    /// A new, empty folder that lasts until the app ends.
    pub fn scratch_folder(&self) -> Result<PathBuf> {
        Ok(self.temporary_folder()?.keep())
    }

    /// One that goes when it is dropped.
    pub fn temporary_folder(&self) -> Result<TempDir> {
        match &mut *self.scratch.lock() {
            Some(scratch) => scratch.new_folder(),
            none => none.insert(Scratch::create(&self.cache)?).new_folder(),
        }
    }

    pub fn remove_scratch(&self) {
        self.scratch.lock().take();
    }

    pub fn begin_upload(&self, name: &str, beside: Option<FileId>) -> Result<Upload> {
        let folder = match beside.map(|file| self.source(file)).transpose()? {
            None => self.scratch_folder()?,
            Some(mut path) if self.is_temporary(&path) => {
                path.pop();
                path
            }
            Some(_) => {
                return Err(ApiError::bad_request(
                    "a file can be uploaded only beside another upload",
                ));
            }
        };
        let partial = NamedTempFile::new_in(&folder).on_file("write in", &folder)?;
        Ok(Upload { partial, path: folder.join(safe_name(name)) })
    }

    pub fn finish_upload(&self, Upload { partial, path }: Upload) -> Result<FileRef> {
        partial.persist_noclobber(&path).map_err(|error| error.error).on_file("keep", &path)?;
        Ok(self.grant(&path, Access::Open))
    }
}

/// Text from the page or from a file, made into a file name that cannot leave its folder.
pub fn safe_name(text: &str) -> String {
    const MAX_BYTES: usize = 200;
    let name = text.replace(|c: char| c.is_control() || matches!(c, '/' | '\\' | ':'), "-");
    // The end holds the extension, so the start gives way.
    let name = name[name.ceil_char_boundary(name.len().saturating_sub(MAX_BYTES))..]
        .trim_matches(['.', ' ']);
    if name.is_empty() { "untitled".to_owned() } else { name.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_leave_its_folder() {
        assert_eq!(safe_name("../../notes"), "-..-notes");
        assert_eq!(safe_name(".."), "untitled");
        assert_eq!(safe_name("run <1> é.csv"), "run <1> é.csv");
        assert_eq!(
            safe_name(&format!("{}.csv", "é".repeat(300))),
            format!("{}.csv", "é".repeat(98))
        );
    }

    struct Types(PathBuf);

    impl Dialogs for Types {
        fn choose_files(&self) -> Vec<PathBuf> {
            Vec::new()
        }

        fn choose_destination(&self, _: &str, _: &[FileFilter]) -> Option<PathBuf> {
            Some(self.0.clone())
        }
    }

    #[test]
    fn a_typed_name_gets_the_extension_that_it_lacks() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("taken.oascope"), "precious").unwrap();
        let filters = [FileFilter { name: String::new(), extensions: vec!["oascope".into()] }];
        for (typed, chosen) in [
            ("run", "run.oascope"),
            ("driver 1.2", "driver 1.2.oascope"),
            ("run.record", "run.record"),
            ("taken", "taken-2.oascope"),
        ] {
            let files = Files::new(folder.path(), Some(Box::new(Types(folder.path().join(typed)))));
            let path = files.dialogs().unwrap().choose_destination("", &filters);
            assert_eq!(path, Some(folder.path().join(chosen)));
        }
    }

    #[test]
    fn a_grant_serves_only_its_purpose() {
        let files = Files::new(Path::new("/cache"), None);
        let opened = files.grant(Path::new("/data/a.record"), Access::Open).id;
        let chosen = files.grant(Path::new("/data/b.svg"), Access::Write).id;
        assert_eq!(files.source(opened).unwrap(), Path::new("/data/a.record"));
        assert_eq!(files.destination(chosen).unwrap(), Path::new("/data/b.svg"));
        assert!(files.destination(opened).is_err() && files.download(opened).is_err());
        assert!(files.source(chosen).is_err() && files.download(chosen).is_err());
        assert!(files.source(FileId(2)).is_err());
        assert!(files.begin_upload("c", Some(opened)).is_err());
    }
}
