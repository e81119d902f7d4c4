//! The files that were last opened or saved.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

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

impl Recent {
    pub fn add(&mut self, path: &Path, is_session: bool) {
        self.remove(path);
        self.files.insert(0, RecentEntry { path: path.to_owned(), is_session });
        self.files.truncate(MAX_RECENT_FILES);
    }

    pub fn remove(&mut self, path: &Path) {
        self.files.retain(|entry| entry.path != path);
    }
}
