//! Sessions: the open captures with their roles, notes and views, and the window's layout, in one file.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::capture_files::{file_name, fingerprint, is_named_as_recording};
use crate::error::{Result, WorkspaceError, cannot};
use crate::stored;

pub const EXTENSION: &str = "oasession";
const FORMAT: &str = "oascope-session";
pub const MAX_CAPTURES: usize = 256;

/// What a capture stands for in a comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Baseline,
    Candidate,
}

/// The part of the present session that the open captures do not hold.
#[derive(Clone, Default)]
pub struct Session {
    pub name: String,
    pub notes: String,
    pub layout: Value,
    /// Where saving writes without asking.
    pub path: Option<PathBuf>,
    pub missing: Vec<Missing>,
}

/// A capture that could not be opened. It stays in the session, for the day its disk is mounted again.
#[derive(Clone)]
pub struct Missing {
    pub entry: Entry,
    pub reason: String,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SessionFile {
    format: String,
    pub name: String,
    pub notes: String,
    pub captures: Vec<Entry>,
    pub layout: Value,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Entry {
    /// From the session's folder, so that the two can move together.
    pub path: PathBuf,
    /// For a session that was moved alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub absolute_path: Option<PathBuf>,
    /// Tells the capture from another that has taken its name.
    pub fingerprint: Option<String>,
    pub role: Option<Role>,
    pub notes: String,
    pub view: Value,
}

impl SessionFile {
    pub fn new(session: &Session, captures: Vec<Entry>) -> Self {
        let Session { name, notes, layout, .. } = session.clone();
        Self { format: FORMAT.to_owned(), name, notes, captures, layout }
    }

    pub fn read(path: &Path) -> Result<Self> {
        let file: Self = stored::read_checked(path, |json| match json["format"] == FORMAT {
            true => Ok(()),
            false => Err("it is JSON, but no oascope session; open a capture or a counter table"),
        })?;
        if file.captures.len() > MAX_CAPTURES {
            let problem = format!("it lists more than the limit of {MAX_CAPTURES} captures");
            return Err(cannot("open", path, problem));
        }
        Ok(file)
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        stored::write(path, self)
    }
}

impl Entry {
    /// Where the capture may be, most likely first.
    fn places(&self, folder: &Path, confined: bool) -> Vec<PathBuf> {
        let beside = folder.join(file_name(&self.path));
        let relative = folder.join(&self.path);
        let absolute = self.absolute_path.clone().filter(|_| !confined);
        let real_folder = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
        // Any CSV file opens as a table, so a session that only guesses at a name could bring in a private one.
        let is_known = |real: &Path| self.fingerprint.is_some() || is_named_as_recording(real);
        let is_allowed = |path: &PathBuf| {
            let real = path.canonicalize();
            real.is_ok_and(|real| real.starts_with(&real_folder) || !confined && is_known(&real))
        };
        [relative].into_iter().chain(absolute).chain([beside]).filter(is_allowed).collect()
    }

    /// Finds the capture of a session that lies in `folder`. One that is `confined` may name no file outside it.
    pub fn locate(&self, folder: &Path, confined: bool) -> Result<PathBuf> {
        let present: Vec<_> =
            self.places(folder, confined).into_iter().filter(|path| path.is_file()).collect();
        let is_ours = |path: &&PathBuf| {
            self.fingerprint.is_none() || fingerprint(path).ok() == self.fingerprint
        };
        match (present.iter().find(is_ours), present.first()) {
            (Some(path), _) => Ok(path.clone()),
            (None, Some(other)) => Err(WorkspaceError::CaptureChanged { path: other.clone() }),
            (None, None) => Err(WorkspaceError::CaptureMissing {
                path: self.path.clone(),
                cure: if confined {
                    "Choose it together with the session."
                } else if self.fingerprint.is_none() && !is_named_as_recording(&self.path) {
                    "A table with no fingerprint must lie in the session's folder, so put it there."
                } else {
                    "Put it beside the session and open that again."
                },
            }),
        }
    }
}

/// Whether a file starts like a session: as JSON, which no capture or table does.
pub fn is_session(path: &Path) -> Result<bool> {
    let start = stored::read_start(path, 256)?;
    Ok(encoding_rs::UTF_8.decode(&start).0.trim_start().starts_with('{'))
}
