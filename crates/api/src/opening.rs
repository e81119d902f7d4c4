//! Opening, saving and closing captures.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{fs, io, thread};

use oascope_capture::{Capture, IndexedExtremes};
use oascope_workspace::session::Carried;
use oascope_workspace::{SYSINFO, Views, companions, file_name, fingerprint, write_file};
use serde_json::Value;

use crate::call::Call;
use crate::captures::{CaptureId, OpenCapture, Status};
use crate::error::{ApiError, OnFile, Result};
use crate::events::Event;
use crate::files::FileId;
use crate::named_gpu::NamedGpu;
use crate::scratch::claim;
use crate::state::State;

const WATCH_PERIOD: Duration = Duration::from_secs(1);

/// Tells the pages when the file of a capture changes, for as long as the app runs.
pub fn watch_files(state: &Arc<State>) {
    let state = Arc::downgrade(state);
    thread::spawn(move || {
        let mut told = Vec::new();
        while let Some(state) = state.upgrade() {
            let outdated = state.captures.all().into_iter().filter(|open| open.is_outdated());
            let outdated: Vec<_> = outdated.map(|open| open.id).collect();
            if outdated != told {
                state.events.publish(Event::CapturesChanged);
            }
            told = outdated;
            drop(state);
            thread::sleep(WATCH_PERIOD);
        }
    });
}

impl State {
    pub fn capture(&self, id: CaptureId) -> Result<Arc<OpenCapture>> {
        let found = self.captures.all().into_iter().find(|open| open.id == id);
        found.ok_or_else(|| ApiError::failed(format!("capture {id} is not open")))
    }

    /// Closes a capture, and deletes it if it is an unsaved recording.
    pub fn close_capture(&self, open: &OpenCapture) -> Result<()> {
        open.stop_recording();
        if open.is_unsaved() && open.path().exists() {
            fs::remove_file(open.path()).on_file("discard", &open.path())?;
            self.views.remove(&open.status().view_key());
        }
        self.forget_capture(open.id);
        self.release(&open.path());
        Ok(())
    }

    /// Deletes an upload, a download or a pack's member, unless a capture has it open. Any other file stays.
    pub fn release(&self, path: &Path) {
        let is_open = self.captures.all().iter().any(|open| open.path() == path);
        if self.files.is_temporary(path) && !is_open {
            // Otherwise it goes when the app ends.
            let _ = fs::remove_file(path);
        }
    }

    pub fn forget_capture(&self, id: CaptureId) {
        let Ok(open) = self.capture(id) else { return };
        self.captures.remove(id);
        self.leave_session(&open);
        self.events.publish(Event::CapturesChanged);
    }

    pub fn remember_file(&self, path: &Path, is_session: bool) {
        if !self.files.is_temporary(path) && !path.starts_with(self.folders.unsaved()) {
            // A read-only home must not keep a file from opening, and `recent_files` reports a damaged list.
            let _ = self.recent.update(|recent| recent.add(path, is_session));
        }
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
            return Err("it is open as a capture")
                .on_file("write", path)
                .map_err(|error| error.advise("Choose another name."));
        }
        Ok(())
    }
}

impl Call {
    pub fn open_capture(&self, path: &Path) -> Result<Arc<OpenCapture>> {
        let open = self.open_carrying(path, &Arc::default())?;
        self.join_session(&open);
        Ok(open)
    }

    /// A file that is open already, and has not changed since, gives the same capture again.
    pub fn open_carrying(&self, path: &Path, carried: &Arc<Carried>) -> Result<Arc<OpenCapture>> {
        let path = path.canonicalize().on_file("open", path)?;
        let fingerprint = fingerprint(&path).on_file("read", &path)?;
        let is_same = |open: &Arc<OpenCapture>| {
            let status = open.status();
            status.path == path && status.fingerprint.as_ref().is_none_or(|it| *it == fingerprint)
        };
        if let Some(open) = self.captures.all().into_iter().find(is_same) {
            if !carried.is_empty() {
                open.status().carried = carried.clone();
                self.reload_capture(&open)?;
            }
            return Ok(open);
        }
        let is_unsaved = path.starts_with(self.folders.unsaved());
        let by_name = is_unsaved.then(|| self.views.get(&Views::key_of_unsaved(&path))).flatten();
        let view = by_name.or_else(|| self.views.get(&fingerprint)).unwrap_or_default();
        let (fingerprint, carried) = (Some(fingerprint), carried.clone());
        self.add_capture(Status { path, fingerprint, view, carried, ..Status::default() })
    }

    /// Opens a file that a recording has just begun.
    pub fn open_growing_capture(
        &self,
        path: PathBuf,
        recording_warnings: Vec<String>,
    ) -> Result<Arc<OpenCapture>> {
        // An earlier recording may have had this name.
        self.views.remove(&Views::key_of_unsaved(&path));
        self.add_capture(Status { path, recording_warnings, ..Status::default() })
    }

    fn add_capture(&self, mut status: Status) -> Result<Arc<OpenCapture>> {
        let path = &status.path;
        if path.starts_with(self.folders.unsaved()) {
            let claim = claim(path).ok_or("it is open in another window").on_file("open", path)?;
            status.claim = Some(claim);
        }
        let capture;
        (capture, status.counters_problem) =
            self.load(path, status.fingerprint.is_none(), &status.carried, &status.view)?;
        Ok(self.captures.add(capture, status))
    }

    /// A fault in the user's counters keeps no capture from opening, and is given beside it.
    pub fn load(
        &self,
        path: &Path,
        growing: bool,
        carried: &Carried,
        view: &Value,
    ) -> Result<(Capture, Option<String>)> {
        let user_counters = self.user_counters.read();
        let saved = user_counters.as_ref().cloned().unwrap_or_default();
        let (call, label) = (self.clone(), format!("Reading {}", file_name(path)));
        let mut options = self.open_options(saved, carried);
        options.catalog = Some(Arc::new(self.catalog_with(carried)?));
        NamedGpu::in_view(view).apply(&mut options);
        options.growing = growing;
        options.indexed_extremes = IndexedExtremes::All;
        options.progress = Some(Arc::new(move |fraction| call.progress(&label, fraction).is_ok()));
        Ok((
            Capture::open(path, &options)?,
            user_counters.err().map(|error| crate::problem_of(&error).to_string()),
        ))
    }

    /// Reads a capture again, since its file has moved or changed, or the user's counters have changed.
    pub fn reload_capture(&self, open: &OpenCapture) -> Result<()> {
        let growing = open.is_live();
        let carried = open.status().carried.clone();
        let view = open.status().view.clone();
        let (capture, counters_problem) = self.load(&open.path(), growing, &carried, &view)?;
        if open.is_outdated() {
            let path = open.path();
            open.status().fingerprint = Some(fingerprint(&path).on_file("read", &path)?);
        }
        open.replace(capture);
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
        // Renaming fails between file systems, and would not keep the mode of a file that it replaces.
        if !unsaved || target.exists() || fs::rename(&source, target).is_err() {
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
        self.release(&source);
        self.reload_capture(open)?;
        self.edit_view(open, |_| view.clone())?;
        if unsaved {
            self.views.remove(&Views::key_of_unsaved(&source));
        }
        Ok(())
    }

    pub fn copy(&self, source: &Path, target: &Path) -> Result<()> {
        write_file(target, &[], |file| {
            let mut content = self.read_with_progress("Saving", source)?;
            let copied = io::copy(&mut io::BufReader::with_capacity(1 << 20, &mut content), file);
            content.finish(copied.map(drop).on_file("write", target))
        })
    }
}
