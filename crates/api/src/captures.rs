//! The open captures: opening, saving and closing them.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use oascope_capture::{Capture, IndexedExtremes};
use parking_lot::{Mutex, MutexGuard, RwLock, RwLockReadGuard};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::call::Call;
use crate::error::{ApiError, OnFile, Result};
use crate::events::Event;
use crate::files::{FileId, file_name, safe_name};
use crate::folders::claim;
use crate::live::Follower;
use crate::session::Role;
use crate::state::State;
use crate::stored::{Store, replace_file};

const RECORDING_EXTENSIONS: [&str; 2] = ["oascope", "record"];
/// How much of each end of a file goes into its fingerprint.
const FINGERPRINT_BYTES: u64 = 256 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct CaptureId(u32);

pub struct OpenCapture {
    pub id: CaptureId,
    capture: RwLock<Capture>,
    status: Mutex<Status>,
    pub follower: Mutex<Option<Follower>>,
}

/// What the app knows of a capture beyond its content.
#[derive(Default)]
pub struct Status {
    path: PathBuf,
    /// Held on an unsaved recording, so that no other window offers it as left behind.
    claim: Option<File>,
    /// None while it is being recorded.
    pub fingerprint: Option<String>,
    pub role: Option<Role>,
    pub notes: String,
    /// The UI's own record of tracks, markers and selection.
    pub view: Value,
    /// What the recorder had to say at the start.
    pub recording_warnings: Vec<String>,
    /// Why the user's counters are missing from it.
    pub counters_problem: Option<String>,
}

#[derive(Default, Serialize, Deserialize)]
struct StoredView {
    view: Value,
}

impl OpenCapture {
    /// A thread may hold this twice, as it does to compare two ranges of one capture.
    pub fn read(&self) -> RwLockReadGuard<'_, Capture> {
        self.capture.read_recursive()
    }

    /// Reads what has been appended, and tells whether there was any.
    pub fn refresh(&self) -> Result<bool> {
        Ok(self.capture.write().refresh()?)
    }

    pub fn status(&self) -> MutexGuard<'_, Status> {
        self.status.lock()
    }

    pub fn path(&self) -> PathBuf {
        self.status().path.clone()
    }

    pub fn name(&self) -> String {
        file_name(&self.status().path)
    }

    /// Its name where we choose its file. A stranger's name, such as `.bashrc`, could get that file run.
    pub fn harmless_name(&self) -> String {
        let is_table = self.read().info().table.is_some();
        let extensions = if is_table { ["csv", "tsv"] } else { RECORDING_EXTENSIONS };
        let name = safe_name(&self.name());
        let fits = extensions.iter().any(|it| name.to_lowercase().ends_with(&format!(".{it}")));
        if fits { name } else { format!("{name}.{}", extensions[0]) }
    }

    pub fn is_live(&self) -> bool {
        self.status().fingerprint.is_none()
    }

    pub fn is_unsaved(&self) -> bool {
        self.status().claim.is_some()
    }

    pub fn require_finished(&self) -> Result<()> {
        if self.is_live() {
            let name = self.name();
            return Err(ApiError::failed(format!("{name} is still being recorded; stop it first")));
        }
        Ok(())
    }
}

#[derive(Default)]
pub struct Captures {
    open: Mutex<Vec<Arc<OpenCapture>>>,
    last_id: AtomicU32,
}

impl Captures {
    /// In the order in which they were opened.
    pub fn all(&self) -> Vec<Arc<OpenCapture>> {
        self.open.lock().clone()
    }
}

impl State {
    pub fn capture(&self, id: CaptureId) -> Result<Arc<OpenCapture>> {
        let found = self.captures.all().into_iter().find(|open| open.id == id);
        found.ok_or_else(|| ApiError::failed(format!("capture {} is not open", id.0)))
    }

    /// Closes a capture, and deletes it if it is an unsaved recording.
    pub fn close_capture(&self, open: &OpenCapture) -> Result<()> {
        open.stop_recording();
        if open.is_unsaved() && open.path().exists() {
            fs::remove_file(open.path()).on_file("discard", &open.path())?;
            if let Some(fingerprint) = &open.status().fingerprint {
                // A recording that nobody looked at has no view.
                let _ = fs::remove_file(self.view_path(fingerprint));
            }
        }
        self.forget_capture(open.id);
        Ok(())
    }

    pub fn forget_capture(&self, id: CaptureId) {
        self.captures.open.lock().retain(|open| open.id != id);
        self.events.publish(Event::CapturesChanged);
    }

    /// Keeps the UI's view of a capture, under its content so that it follows the file.
    pub fn set_view(&self, open: &OpenCapture, view: Value) -> Result<()> {
        let mut status = open.status();
        status.view = view.clone();
        let Some(fingerprint) = status.fingerprint.clone() else { return Ok(()) };
        drop(status);
        Store::new(self.view_path(&fingerprint)).update(|stored| *stored = StoredView { view })
    }

    fn view_path(&self, fingerprint: &str) -> PathBuf {
        self.folders.data.join("views").join(format!("{fingerprint}.json"))
    }

    /// The path that the user chose for a command to write to.
    pub fn destination(&self, file: FileId) -> Result<PathBuf> {
        let path = self.files.destination(file)?;
        self.refuse_to_overwrite_captures(&path)?;
        Ok(path)
    }

    pub fn refuse_to_overwrite_captures(&self, path: &Path) -> Result<()> {
        let Ok(real) = path.canonicalize() else { return Ok(()) };
        if self.captures.all().iter().any(|open| open.path() == real) {
            return Err("it is open as a capture; choose another name").on_file("write", path);
        }
        Ok(())
    }
}

impl Call {
    /// A file that is open already, and has not changed since, gives the same capture again.
    pub fn open_capture(&self, path: &Path) -> Result<Arc<OpenCapture>> {
        let path = path.canonicalize().on_file("open", path)?;
        let fingerprint = fingerprint(&path).on_file("read", &path)?;
        let is_same = |open: &Arc<OpenCapture>| {
            let status = open.status();
            status.path == path && status.fingerprint.as_ref().is_none_or(|it| *it == fingerprint)
        };
        if let Some(open) = self.captures.all().into_iter().find(is_same) {
            return Ok(open);
        }
        // A damaged view is reported when the UI comes to replace it.
        let stored = Store::<StoredView>::new(self.view_path(&fingerprint)).get();
        let view = stored.unwrap_or_default().view;
        self.add_capture(Status { path, fingerprint: Some(fingerprint), view, ..Status::default() })
    }

    /// Opens a file that a recording has just begun.
    pub fn open_growing_capture(
        &self,
        path: PathBuf,
        recording_warnings: Vec<String>,
    ) -> Result<Arc<OpenCapture>> {
        self.add_capture(Status { path, recording_warnings, ..Status::default() })
    }

    fn add_capture(&self, mut status: Status) -> Result<Arc<OpenCapture>> {
        let path = &status.path;
        if path.starts_with(self.folders.unsaved()) {
            let claim = claim(path).ok_or("it is open in another window").on_file("open", path)?;
            status.claim = Some(claim);
        }
        let capture;
        (capture, status.counters_problem) = self.load(path, status.fingerprint.is_none())?;
        let open = Arc::new(OpenCapture {
            id: CaptureId(self.captures.last_id.fetch_add(1, Ordering::Relaxed) + 1),
            capture: RwLock::new(capture),
            status: Mutex::new(status),
            follower: Mutex::default(),
        });
        self.captures.open.lock().push(open.clone());
        Ok(open)
    }

    /// A fault in the user's counters keeps no capture from opening, and is given beside it.
    fn load(&self, path: &Path, growing: bool) -> Result<(Capture, Option<String>)> {
        let user_counters = self.user_counters.read();
        let saved = user_counters.clone().unwrap_or_default();
        let (call, label) = (self.clone(), format!("Reading {}", file_name(path)));
        let mut options = self.overrides.lock().open_options(saved);
        options.catalog = Some(Arc::new(self.catalog()));
        options.growing = growing;
        options.indexed_extremes = IndexedExtremes::All;
        options.progress = Some(Arc::new(move |fraction| call.progress(&label, fraction).is_ok()));
        Ok((Capture::open(path, &options)?, user_counters.err().map(|error| error.message)))
    }

    /// Reads a capture again, since its file has moved or the user's counters have changed.
    pub fn reload_capture(&self, open: &OpenCapture) -> Result<()> {
        let growing = open.is_live();
        let (capture, counters_problem) = self.load(&open.path(), growing)?;
        *open.capture.write() = capture;
        open.status().counters_problem = counters_problem;
        if growing {
            // The recording may have ended meanwhile, and then nothing else would read its tail.
            open.refresh()?;
        }
        Ok(())
    }

    /// Gives a capture the file `target`. An unsaved recording moves there; any other file is copied.
    pub fn save_capture(&self, open: &OpenCapture, target: &Path) -> Result<()> {
        open.require_finished()?;
        let source = open.path();
        if target.canonicalize().is_ok_and(|target| target == source) {
            return Ok(());
        }
        self.refuse_to_overwrite_captures(target)?;
        let unsaved = open.is_unsaved();
        // Renaming fails between file systems.
        if !unsaved || fs::rename(&source, target).is_err() {
            self.copy(&source, target)?;
            if unsaved {
                fs::remove_file(&source).on_file("remove", &source)?;
            }
        }
        if let Some(sysinfo) = companions(&source).first() {
            self.copy(sysinfo, &target.with_extension(SYSINFO))?;
        }
        let path = target.canonicalize().on_file("read", target)?;
        self.remember_file(&path, false);
        let mut status = open.status();
        (status.path, status.claim) = (path, None);
        let view = status.view.clone();
        drop(status);
        self.events.publish(Event::CapturesChanged);
        self.set_view(open, view)?;
        self.reload_capture(open)
    }

    fn copy(&self, source: &Path, target: &Path) -> Result<()> {
        replace_file(target, |file| {
            let mut content = self.read_with_progress("Saving", source)?;
            let copied = io::copy(&mut io::BufReader::with_capacity(1 << 20, &mut content), file);
            content.finish(copied.map(drop).on_file("write", target))
        })
    }
}

pub const SYSINFO: &str = "sysinfo.csv";

/// The files beside a table that give its device constants, the one that counts first.
pub fn companions(path: &Path) -> Vec<PathBuf> {
    let is_table = path.extension().is_some() && !is_named_as_recording(path);
    // A link that came with a stranger's table could lead anywhere, and these files are copied and sent on.
    let is_plain = |other: &PathBuf| other.symlink_metadata().is_ok_and(|it| it.is_file());
    let candidates = [path.with_extension(SYSINFO), path.with_file_name(SYSINFO)];
    candidates.into_iter().filter(|other| is_table && other != path && is_plain(other)).collect()
}

pub fn is_named_as_recording(path: &Path) -> bool {
    path.extension().is_some_and(|it| RECORDING_EXTENSIONS.iter().any(|known| it == *known))
}

/// The length of a file and a hash of its two ends, which is quick however large it is.
pub fn fingerprint(path: &Path) -> io::Result<String> {
    let mut file = File::open(path)?;
    let length = file.metadata()?.len();
    let mut ends = Vec::new();
    for start in [0, length.saturating_sub(FINGERPRINT_BYTES)] {
        file.seek(SeekFrom::Start(start))?;
        file.by_ref().take(FINGERPRINT_BYTES).read_to_end(&mut ends)?;
    }
    Ok(format!("{length}-{:016x}", xxhash_rust::xxh3::xxh3_64(&ends)))
}
