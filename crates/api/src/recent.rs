//! The files that were last opened or saved.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::state::State;

const MAX_RECENT_FILES: usize = 20;

#[derive(Default, Serialize, Deserialize)]
pub struct Recent {
    /// The latest first.
    pub files: Vec<RecentEntry>,
}

#[derive(Serialize, Deserialize)]
pub struct RecentEntry {
    pub path: PathBuf,
    pub is_session: bool,
}

impl State {
    pub fn remember_file(&self, path: &Path, is_session: bool) {
        if self.files.is_temporary(path) || path.starts_with(self.folders.unsaved()) {
            return;
        }
        // A read-only home must not keep a file from opening, and `recent_files` reports a damaged list.
        let _ = self.recent.update(|recent| {
            recent.files.retain(|entry| entry.path != path);
            recent.files.insert(0, RecentEntry { path: path.to_owned(), is_session });
            recent.files.truncate(MAX_RECENT_FILES);
        });
    }
}
