//! What the app holds of the present session.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use oascope_workspace::Work;
use oascope_workspace::session::{Carried, Entry, KnownFile};
use serde_json::Value;

use crate::error::{ApiError, ErrorCode, Result};

#[derive(Clone, Default)]
pub struct Session {
    /// It knows captures by their ids.
    pub work: Work,
    /// Whether `work` has changed since the session was opened or saved.
    pub is_modified: bool,
    pub layout: Value,
    /// Where saving writes without asking.
    pub file: Option<KnownFile>,
    pub absent: Vec<Absent>,
    pub carried: Arc<Carried>,
}

/// A capture that belongs to the session but is not open. It keeps its place, for the day that it is opened again.
#[derive(Clone)]
pub struct Absent {
    pub capture: u32,
    pub entry: Entry,
    pub reason: String,
    /// Its file, where that was found but did not open.
    pub found: Option<PathBuf>,
    /// The user closed it, so it stays only while it is compared or has a note.
    pub is_closed: bool,
}

impl Session {
    pub fn new() -> Self {
        // From the clock, since a page can outlive the server.
        let now_ms = SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |it| it.as_millis());
        Self { work: Work { opening: now_ms as u64, ..Work::default() }, ..Self::default() }
    }

    pub fn replace_with(&mut self, next: Session) {
        let opening = self.work.opening + 1;
        *self = next;
        self.work.opening = opening;
    }

    pub fn forget_absent(&mut self) {
        let absent = std::mem::take(&mut self.absent);
        self.work.renumber(|id| absent.iter().all(|it| it.capture != id).then_some(id));
    }

    /// A passing comparison is not, but notes are, and so are changes to a session that has a file.
    pub fn is_worth_saving(&self) -> bool {
        let mut notes = self.work.capture_notes.values().chain([&self.work.notes]);
        self.is_modified && (self.file.is_some() || notes.any(|text| !text.is_empty()))
    }

    pub fn require_saved(&self) -> Result<()> {
        if self.is_modified {
            let cause = "the present session has changes that are not saved";
            return Err(ApiError::new(ErrorCode::Unsaved, cause));
        }
        Ok(())
    }
}
