//! Session files: captures with their notes and views, their comparison, and the window's layout.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use oascope_metrics::Formula;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::capture_files::{file_name, fingerprint, is_named_as_recording};
use crate::comparison::{Comparison, MAX_SIDES, Role};
use crate::error::{Result, WorkspaceError, cannot};
use crate::stored;
use crate::work::Work;

pub const EXTENSION: &str = "oasession";
const FORMAT: &str = "oascope-session";
pub const MAX_CAPTURES: usize = 256;
const MAX_RUNS: usize = MAX_SIDES * MAX_CAPTURES;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SessionFile {
    format: String,
    name: String,
    notes: String,
    pub captures: Vec<Entry>,
    comparison: Option<Comparison>,
    pub layout: Value,
    #[serde(skip_serializing_if = "Carried::is_empty")]
    pub carried: Carried,
}

/// What a pack's captures need from the sender's installation, to show anywhere what they showed there.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Carried {
    pub counters: Vec<Formula>,
    pub constants: BTreeMap<String, f64>,
    pub platform: Option<String>,
    /// For each platform, the `<set>` elements that IGT recordings name but do not hold.
    pub metric_sets: BTreeMap<String, Vec<String>>,
}

impl Carried {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

/// A session's file as it was when we last read or wrote it.
#[derive(Clone)]
pub struct KnownFile {
    pub path: PathBuf,
    /// The session's name in it.
    pub name: String,
    digest: u64,
}

impl KnownFile {
    /// Where unsaved changes to this file, with this content, are kept.
    pub fn draft_path(&self, data: &Path) -> PathBuf {
        let real = self.path.canonicalize().unwrap_or_else(|_| self.path.clone());
        let place = xxhash_rust::xxh3::xxh3_64(real.as_os_str().as_encoded_bytes());
        data.join("drafts").join(format!("{place:016x}-{:016x}.json", self.digest))
    }

    /// Fails if writing the file would undo a change that we have not read.
    pub fn require_unchanged(&self) -> Result<()> {
        if self.path.exists() && digest(&self.path)? != self.digest {
            return Err(WorkspaceError::SessionChanged { path: self.path.clone() });
        }
        Ok(())
    }
}

fn digest(path: &Path) -> Result<u64> {
    Ok(xxhash_rust::xxh3::xxh3_64(stored::read_text(path)?.as_bytes()))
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
    /// Written from the comparison. Where a person has changed it since, the comparison follows.
    role: Option<Role>,
    notes: String,
    pub view: Value,
}

impl SessionFile {
    /// Each entry comes with the number by which `work` knows it.
    pub fn new(work: &Work, entries: Vec<(u32, Entry)>, layout: Value, carried: Carried) -> Self {
        let mut work = work.clone();
        work.renumber(|number| Some(entries.iter().position(|it| it.0 == number)? as u32));
        let Work { name, notes, mut capture_notes, comparison, .. } = work;
        let captures = (0..).zip(entries).map(|(position, (_, entry))| Entry {
            role: comparison.role_of(position),
            notes: capture_notes.remove(&position).unwrap_or_default(),
            ..entry
        });
        let (format, captures) = (FORMAT.to_owned(), captures.collect());
        Self { format, name, notes, captures, comparison: Some(comparison), layout, carried }
    }

    /// Captures are numbered by their positions.
    pub fn work(&self) -> Work {
        let numbered = || (0..).zip(&self.captures);
        let mut comparison = self.comparison.clone().unwrap_or_default();
        if self.captures.iter().any(|entry| entry.role.is_some()) {
            comparison.set_roles(numbered().map(|(at, entry)| (at, entry.role)).collect());
        }
        let capture_notes = numbered().map(|(at, entry)| (at, entry.notes.clone())).collect();
        let (name, notes) = (self.name.clone(), self.notes.clone());
        Work { opening: 0, name, notes, capture_notes, comparison }
    }

    pub fn read(path: &Path) -> Result<(Self, KnownFile)> {
        // First, so that a change while it is read counts as one that we have not seen.
        let digest = digest(path)?;
        let mut file: Self = stored::read_checked(path, |json| match json["format"] == FORMAT {
            true => Ok(()),
            false => Err("it is JSON, but no oascope session; open a capture or a counter table"),
        })?;
        if file.captures.len() > MAX_CAPTURES {
            let problem = format!("it lists more than the limit of {MAX_CAPTURES} captures");
            return Err(cannot("open", path, problem));
        }
        let in_layout = Comparison::take_from_layout(&mut file.layout);
        file.comparison = file.comparison.or(in_layout);
        let sides = file.comparison.iter().flat_map(|comparison| &comparison.sides);
        if sides.map(|side| side.runs.len()).sum::<usize>() > MAX_RUNS {
            let problem = format!("it compares more than the limit of {MAX_RUNS} runs");
            return Err(cannot("open", path, problem));
        }
        let known = KnownFile { path: path.to_owned(), name: file.name.clone(), digest };
        Ok((file, known))
    }

    pub fn write(&self, path: &Path) -> Result<KnownFile> {
        stored::write(path, self)?;
        Ok(KnownFile { path: path.to_owned(), name: self.name.clone(), digest: digest(path)? })
    }
}

impl Entry {
    pub fn new(path: PathBuf, fingerprint: Option<String>, view: Value) -> Self {
        Self { path, fingerprint, view, ..Self::default() }
    }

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

/// Whether a file is JSON that calls itself a session, or is named like one. Another tool's trace is JSON too.
pub fn is_session(path: &Path) -> Result<bool> {
    let start = stored::read_start(path, 1 << 20)?;
    let text = encoding_rs::UTF_8.decode(&start).0;
    let is_named = path.extension().is_some_and(|it| it == EXTENSION);
    Ok(text.trim_start().starts_with('{') && (is_named || text.contains(&format!("\"{FORMAT}\""))))
}
