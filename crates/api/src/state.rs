use std::collections::VecDeque;
use std::path::PathBuf;

use oascope_metrics::Catalog;
use oascope_workspace::{Folders, Recent, Settings, Store, UserCounters, Views};
use parking_lot::Mutex;

use crate::captures::Captures;
use crate::catalog::CurrentCatalog;
use crate::error::Result;
use crate::events::Events;
use crate::files::{Dialogs, Files};
use crate::launch::Launchable;
use crate::overrides::Overrides;
use crate::session::present::Session;

const MAX_KEPT_CANCELLATIONS: usize = 256;

/// Everything that outlives a command.
pub struct State {
    pub cancellations: Cancellations,
    pub captures: Captures,
    pub catalog: CurrentCatalog,
    pub events: Events,
    pub files: Files,
    pub folders: Folders,
    pub launchable: Mutex<Launchable>,
    pub overrides: Mutex<Overrides>,
    pub recent: Store<Recent>,
    pub session: Mutex<Session>,
    pub settings: Store<Settings>,
    pub starting_recording: Mutex<()>,
    pub user_counters: UserCounters,
    pub views: Views,
}

impl State {
    pub fn new(metrics_paths: &[PathBuf], dialogs: Option<Box<dyn Dialogs>>) -> Result<Self> {
        let folders = Folders::of_user()?;
        Ok(Self {
            cancellations: Cancellations::default(),
            captures: Captures::default(),
            catalog: CurrentCatalog::new(metrics_paths)?,
            events: Events::default(),
            files: Files::new(&folders.cache, dialogs),
            launchable: Mutex::default(),
            overrides: Mutex::default(),
            recent: Store::new(folders.config.join("recent.json")),
            session: Mutex::new(Session::new()),
            settings: Store::new(folders.config.join("settings.json")),
            starting_recording: Mutex::default(),
            user_counters: UserCounters::new(&folders.config),
            views: Views::new(&folders.data),
            folders,
        })
    }

    pub fn catalog(&self) -> Catalog {
        self.catalog.get()
    }
}

/// The latest cancelled jobs. A cancellation can overtake its job, so it is kept whether or not the job is running.
#[derive(Default)]
pub struct Cancellations(Mutex<VecDeque<u64>>);

impl Cancellations {
    pub fn add(&self, job: u64) {
        let mut jobs = self.0.lock();
        jobs.truncate(MAX_KEPT_CANCELLATIONS - 1);
        jobs.push_front(job);
    }

    pub fn contains(&self, job: u64) -> bool {
        self.0.lock().contains(&job)
    }
}
