//! Watches a GPU for any length of time, and keeps nothing.

use oascope_capture::{Capture, IndexedExtremes, OpenOptions};
use oascope_metrics::Catalog;

use crate::{Error, Plan, Recording, Setup, private_folder};

/// At the default period this bridges well over a minute between two calls.
const RING_BYTES: u64 = 64 << 20;

pub struct Monitor {
    recording: Recording,
}

impl Monitor {
    pub fn start(plan: &Plan, catalog: &Catalog) -> Result<Monitor, Error> {
        let plan = Plan { ring_bytes: plan.ring_bytes.or(Some(RING_BYTES)), ..plan.clone() };
        Ok(Monitor { recording: Recording::start_in_memory(&plan, catalog)? })
    }

    pub fn setup(&self) -> &Setup {
        self.recording.setup()
    }

    /// The intervals since the last call, each given once. `None` if none has ended yet.
    /// If they outgrew the plan's ring, the oldest are missing.
    pub fn take(&mut self) -> Result<Option<Capture>, Error> {
        let folder = private_folder(&std::env::temp_dir());
        let folder = folder.map_err(|cause| Error::Write { path: std::env::temp_dir(), cause })?;
        let path = folder.path().join("latest.oascope");
        let options = OpenOptions {
            indexed_extremes: IndexedExtremes::None,
            cache_folder: Some(folder.path().to_owned()),
            ..OpenOptions::default()
        };
        match self.recording.save_ring(&path, false, true) {
            Ok(_) => Ok(Some(Capture::open(&path, &options)?)),
            Err(Error::NothingYet) => Ok(None),
            Err(Error::Ended) => self.recording.join().and(Err(Error::Ended)),
            Err(error) => Err(error),
        }
    }
}
