//! How the user last looked at each capture: the UI's own record of tracks, markers and selection.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::Result;
use crate::stored::Store;

#[derive(Default, Serialize, Deserialize)]
struct StoredView {
    view: Value,
}

/// A view is kept under its capture's fingerprint, so that it follows the file.
pub struct Views {
    folder: PathBuf,
}

impl Views {
    pub fn new(data: &Path) -> Self {
        Self { folder: data.join("views") }
    }

    /// Null where there is none. A damaged view is reported when the UI comes to replace it.
    pub fn get(&self, fingerprint: &str) -> Value {
        Store::<StoredView>::new(self.path(fingerprint)).get().unwrap_or_default().view
    }

    pub fn set(&self, fingerprint: &str, view: Value) -> Result<()> {
        Store::new(self.path(fingerprint)).update(|stored| *stored = StoredView { view })
    }

    pub fn remove(&self, fingerprint: &str) {
        // A recording that nobody looked at has no view.
        let _ = fs::remove_file(self.path(fingerprint));
    }

    fn path(&self, fingerprint: &str) -> PathBuf {
        self.folder.join(format!("{fingerprint}.json"))
    }
}
