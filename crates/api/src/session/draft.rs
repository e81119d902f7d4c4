//! Unsaved changes to a session that has a file, kept on disk so that they outlast the app.

use std::fs;
use std::path::PathBuf;

use oascope_workspace::session::{Carried, Entry, KnownFile, SessionFile};

use super::present::Session;
use crate::state::State;

impl State {
    /// `entries` are those of the open captures, each with its absolute path as its path.
    pub fn write_draft(&self, session: &Session, mut entries: Vec<(u32, Entry)>) {
        let (Some(file), Some(draft)) = (&session.file, self.draft_of(session)) else { return };
        let folder = file.path.parent().and_then(|it| it.canonicalize().ok()).unwrap_or_default();
        for (_, entry) in &mut entries {
            let absolute = entry.path.clone();
            entry.path =
                pathdiff::diff_paths(&absolute, &folder).unwrap_or_else(|| absolute.clone());
            entry.absolute_path = Some(absolute);
        }
        entries.extend(session.absent.iter().map(|absent| (absent.capture, absent.entry.clone())));
        entries.sort_by_key(|&(id, _)| id);
        let carried = Carried::clone(&session.carried);
        let content = SessionFile::new(&session.work, entries, session.layout.clone(), carried);
        // A full or read-only home must not stop the edit, which still shows as unsaved.
        let _ = content.write(&draft);
    }

    /// None if it is the present session's, whose changes are being given up.
    pub fn read_draft(&self, file: &KnownFile) -> Option<SessionFile> {
        let path = file.draft_path(&self.folders.data);
        let present = self.draft_of(&self.session.lock());
        SessionFile::read(&path).ok().filter(|_| present.as_ref() != Some(&path)).map(|it| it.0)
    }

    pub fn remove_draft(&self, session: &Session) {
        if let Some(path) = self.draft_of(session) {
            // It may never have been written.
            let _ = fs::remove_file(path);
        }
    }

    fn draft_of(&self, session: &Session) -> Option<PathBuf> {
        let file = session.file.as_ref().filter(|_| session.is_modified)?;
        Some(file.draft_path(&self.folders.data))
    }
}
