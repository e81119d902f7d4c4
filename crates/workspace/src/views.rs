//! How the user last looked at each capture: the UI's own record of tracks, markers and selection.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::capture_files::file_name;
use crate::error::Result;
use crate::stored::Store;

#[derive(Default, Serialize, Deserialize)]
struct StoredView {
    view: Value,
}

/// A view is kept under a key: its capture's fingerprint, so that it follows the file, or [`Views::key_of_unsaved`].
pub struct Views {
    folder: PathBuf,
}

impl Views {
    pub fn new(data: &Path) -> Self {
        Self { folder: data.join("views") }
    }

    /// A recording has no lasting fingerprint while it grows, so until it is saved it goes by its name.
    pub fn key_of_unsaved(path: &Path) -> String {
        format!("unsaved-{}", file_name(path))
    }

    /// None also for a damaged view, which is reported when the UI comes to change it.
    pub fn get(&self, key: &str) -> Option<Value> {
        Some(self.store(key).get().ok()?.view).filter(|view| !view.is_null())
    }

    /// Stores and gives what `edit` makes of the stored view, which is null if there is none.
    pub fn update(&self, key: &str, edit: impl FnOnce(&Value) -> Value) -> Result<Value> {
        self.store(key).update(|stored| {
            stored.view = edit(&stored.view);
            stored.view.clone()
        })
    }

    /// Applies `edit` to every stored view that it changes.
    pub fn update_all(&self, edit: impl Fn(&Value) -> Value) -> Result<()> {
        for file in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            let name = file_name(&file.path());
            let Some(key) = name.strip_suffix(".json") else { continue };
            if self.get(key).is_some_and(|view| edit(&view) != view) {
                self.update(key, &edit)?;
            }
        }
        Ok(())
    }

    pub fn remove(&self, key: &str) {
        // A recording that nobody looked at has no view.
        let _ = fs::remove_file(self.path(key));
    }

    fn store(&self, key: &str) -> Store<StoredView> {
        Store::new(self.path(key))
    }

    fn path(&self, key: &str) -> PathBuf {
        self.folder.join(format!("{key}.json"))
    }
}
