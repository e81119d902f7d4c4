//! The open captures.

use std::fmt;
use std::fs::File;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::Sender;
use std::thread::JoinHandle;

use oascope_capture::{Capture, UNKNOWN_GPU};
use oascope_workspace::session::Carried;
use oascope_workspace::{RECORDING_EXTENSIONS, file_name};
use parking_lot::{Mutex, MutexGuard, RwLock, RwLockReadGuard};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::error::{ApiError, Result};
use crate::files::safe_name;
use crate::launch::Launched;
use crate::on_disk::FileStamp;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct CaptureId(pub u32);

impl fmt::Display for CaptureId {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

pub struct OpenCapture {
    pub id: CaptureId,
    capture: RwLock<Capture>,
    /// Of the file as `capture` read it.
    stamp: Mutex<Option<FileStamp>>,
    status: Mutex<Status>,
    pub follower: Mutex<Option<Follower>>,
}

/// What the app knows of a capture beyond its content.
#[derive(Default)]
pub struct Status {
    pub path: PathBuf,
    /// Held on an unsaved recording, so that no other window offers it as left behind.
    pub claim: Option<File>,
    /// None while it is being recorded.
    pub fingerprint: Option<String>,
    pub carried: Arc<Carried>,
    /// The UI's own record of tracks, markers and selection.
    pub view: Value,
    /// The latest change to `view` could not be stored.
    pub view_is_ahead: bool,
    /// What the recorder had to say at the start.
    pub recording_warnings: Vec<String>,
    /// Why the user's counters are missing from it.
    pub counters_problem: Option<String>,
    pub launched: Option<Launched>,
}

/// The thread that keeps a capture up with its recording.
pub struct Follower {
    /// Dropping it is the request to stop.
    pub keep_going: Sender<()>,
    /// Reaches the recorder even while the thread is far behind in reading.
    pub stop_recorder: Box<dyn Fn() + Send>,
    pub thread: JoinHandle<()>,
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

    pub fn replace(&self, capture: Capture) {
        *self.stamp.lock() = FileStamp::of(&capture.info().path);
        *self.capture.write() = capture;
    }

    /// Whether another program has changed or replaced the file since it was read.
    pub fn is_outdated(&self) -> bool {
        !self.is_unsaved() && self.stamp.lock().as_ref().is_some_and(FileStamp::is_outdated)
    }

    /// What the user's thresholds are kept under. A table that names no GPU shares them with no other.
    pub fn gpu_key(&self) -> String {
        let fingerprint = self.status().fingerprint.clone().unwrap_or_default();
        let capture = self.read();
        let info = capture.info();
        let was_named = info.table.as_ref().is_some_and(|table| table.named_gpu.is_some());
        let is_unknown = info.device_name == UNKNOWN_GPU || was_named;
        format!("{}/{}", info.platform, if is_unknown { &fingerprint } else { &info.device_name })
    }

    /// Returns once the file is complete. Does nothing to a capture that is not being recorded.
    pub fn stop_recording(&self) {
        // Held throughout, so that a second caller waits too.
        let mut follower = self.follower.lock();
        if let Some(Follower { keep_going, stop_recorder, thread }) = follower.take() {
            stop_recorder();
            drop(keep_going);
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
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

    pub fn harmless_name(&self) -> String {
        let is_table = self.read().info().table.is_some();
        harmless_name(&self.name(), &if is_table { ["csv", "tsv"] } else { RECORDING_EXTENSIONS })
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
            return Err(ApiError::failed(format!("{name} is still being recorded"))
                .advise("Stop it first."));
        }
        Ok(())
    }
}

/// A capture's name where we choose its file. A stranger's name, such as `.bashrc`, could get that file run.
pub fn harmless_name(name: &str, extensions: &[&str]) -> String {
    let name = safe_name(name);
    let fits = extensions.iter().any(|it| name.to_lowercase().ends_with(&format!(".{it}")));
    if fits { name } else { format!("{name}.{}", extensions[0]) }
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

    pub fn new_id(&self) -> CaptureId {
        CaptureId(self.last_id.fetch_add(1, Ordering::Relaxed) + 1)
    }

    pub fn add(&self, capture: Capture, status: Status) -> Arc<OpenCapture> {
        let open = Arc::new(OpenCapture {
            id: self.new_id(),
            stamp: Mutex::new(FileStamp::of(&capture.info().path)),
            capture: RwLock::new(capture),
            status: Mutex::new(status),
            follower: Mutex::default(),
        });
        self.open.lock().push(open.clone());
        open
    }

    pub fn remove(&self, id: CaptureId) {
        self.open.lock().retain(|open| open.id != id);
    }
}
