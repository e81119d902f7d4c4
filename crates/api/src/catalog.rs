//! The metric sets of a running app, which sees those that another program installs meanwhile.

use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

use oascope_metrics::Catalog;
use parking_lot::Mutex;

use crate::error::Result;

/// Each file's path, length and time of change.
type Listing = Vec<(PathBuf, u64, Option<SystemTime>)>;

pub struct CurrentCatalog {
    paths: Vec<PathBuf>,
    loaded: Mutex<(Listing, Catalog)>,
}

impl CurrentCatalog {
    pub fn new(paths: &[PathBuf]) -> Result<Self> {
        Ok(Self { paths: paths.to_vec(), loaded: Mutex::new((installed(), Catalog::new(paths)?)) })
    }

    /// The sets in `folder`, and then these.
    pub fn behind(&self, folder: PathBuf) -> Result<Catalog> {
        Ok(Catalog::new(&[vec![folder], self.paths.clone()].concat())?)
    }

    pub fn get(&self) -> Catalog {
        let mut loaded = self.loaded.lock();
        let listing = installed();
        // If a path that was named at the start has gone, the sets that we have still serve.
        if listing != loaded.0
            && let Ok(catalog) = Catalog::new(&self.paths)
        {
            *loaded = (listing, catalog);
        }
        loaded.1.clone()
    }
}

fn installed() -> Listing {
    let entries = Catalog::install_folder().and_then(|folder| fs::read_dir(folder).ok());
    let describe = |entry: fs::DirEntry| {
        let file = entry.metadata().ok()?;
        Some((entry.path(), file.len(), file.modified().ok()))
    };
    entries.into_iter().flatten().flatten().filter_map(describe).collect()
}
