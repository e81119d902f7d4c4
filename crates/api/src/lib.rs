//! The commands behind the UI, free of any transport.
//!
//! The desktop app and the server each own one [`Api`] and pass every [`Request`] to [`Api::dispatch`]. The list of
//! commands is in `commands/mod.rs`, and the UI's types are generated from it.

mod call;
mod captures;
mod carried;
mod catalog;
mod commands;
mod error;
mod events;
mod files;
mod launch;
mod live;
mod named_gpu;
mod on_disk;
mod opening;
mod overrides;
mod scope;
mod scratch;
mod search;
mod sending;
mod session;
mod state;
#[cfg(test)]
mod typescript;
mod views;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use call::{Reply, Request};
pub use error::{ApiError, ErrorCode, problem_of};
pub use files::{Dialogs, FileFilter, FileId, FileRef, Upload};
pub use launch::Launchable;
pub use overrides::Overrides;

use crate::call::Call;
use crate::error::{Problem, Result};
use crate::events::Event;
use crate::session::markers::NewerMarkers;
use crate::session::opening::Replacing;
use crate::state::State;

/// The running app. Clones share it, and any thread may call it.
#[derive(Clone)]
pub struct Api(Arc<State>);

impl Api {
    /// Without `dialogs`, files come by upload and leave by download.
    pub fn new(metrics_paths: &[PathBuf], dialogs: Option<Box<dyn Dialogs>>) -> Result<Self> {
        let state = Arc::new(State::new(metrics_paths, dialogs)?);
        state.folders.make_private();
        opening::watch_files(&state);
        Ok(Self(state))
    }

    /// Applies to the captures that are opened from now on.
    pub fn set_overrides(&self, overrides: Overrides) {
        *self.0.overrides.lock() = overrides;
    }

    /// Until this is called, no page can start a program.
    pub fn allow_launch(&self, launchable: Launchable) {
        *self.0.launchable.lock() = launchable;
    }

    /// Runs a command to its end, which may take long: call it where blocking does no harm.
    pub fn dispatch(&self, request: Request) -> Result<Reply> {
        commands::run(
            &Call::new(self.0.clone(), request.job),
            &request.command,
            request.params.into(),
        )
        .map_err(|ApiError { problem, .. }| {
            ApiError::of(Problem { cause: self.0.files.without_scratch(problem.cause), ..problem })
        })
    }

    /// Opens a capture or a session that the user has named.
    pub fn open(&self, path: &Path) -> Result<()> {
        // There is nobody to ask yet, so nothing is discarded.
        let replacing = Replacing { discard: None, newer_markers: Some(NewerMarkers::Keep) };
        commands::open_path(&Call::new(self.0.clone(), None), path, replacing).map(drop)
    }

    /// Leaves files that the user has named or dropped for the UI to open, with its own progress and errors.
    pub fn offer_files(&self, paths: &[PathBuf]) {
        self.0.files.offer(paths);
        self.0.events.publish(Event::FilesOffered);
    }

    pub fn set_files_hovering(&self, hovering: bool) {
        self.0.events.publish(Event::FilesHovering { hovering });
    }

    /// Makes room for a file from a browser, in the folder of an earlier upload if one is given.
    pub fn begin_upload(&self, name: &str, beside: Option<FileId>) -> Result<Upload> {
        self.0.files.begin_upload(name, beside)
    }

    pub fn finish_upload(&self, upload: Upload) -> Result<FileRef> {
        self.0.files.finish_upload(upload)
    }

    /// The path of a file that a command has written for download.
    pub fn download_path(&self, file: FileId) -> Result<PathBuf> {
        self.0.files.download(file)
    }

    /// Gives back the space of a file that has been downloaded whole, if it was written only for that.
    pub fn finish_download(&self, file: FileId) {
        if let Ok(path) = self.0.files.destination(file) {
            self.0.release(&path);
        }
    }

    /// The names of the open recordings that have not been saved.
    pub fn unsaved_captures(&self) -> Vec<String> {
        self.0
            .captures
            .all()
            .iter()
            .filter(|open| open.is_unsaved())
            .map(|open| open.name())
            .collect()
    }

    /// Whether closing now would lose notes, or changes to a session that has a file.
    pub fn has_unsaved_session(&self) -> bool {
        self.0.session.lock().is_worth_saving()
    }

    pub fn discard_unsaved_captures(&self) {
        for open in self.0.captures.all().iter().filter(|open| open.is_unsaved()) {
            // One that cannot be removed is offered again at the next start.
            let _ = self.0.close_capture(open);
        }
    }

    /// Ends recordings cleanly and removes temporary files. Unsaved recordings stay, to be offered at the next start.
    pub fn shut_down(&self) {
        self.0.captures.all().iter().for_each(|open| open.stop_recording());
        self.0.files.remove_scratch();
    }
}

/// Waits for Ctrl-C, or on Unix also for SIGTERM or SIGHUP, after which the app should [`Api::shut_down`].
///
/// The signals are caught from this call on, which must be made inside a Tokio runtime.
pub fn termination() -> std::io::Result<impl Future<Output = ()>> {
    #[cfg(unix)]
    let [mut first, mut second, mut third] = {
        use tokio::signal::unix::{SignalKind, signal};
        [
            signal(SignalKind::interrupt())?,
            signal(SignalKind::terminate())?,
            signal(SignalKind::hangup())?,
        ]
    };
    #[cfg(windows)]
    let (mut first, mut second, mut third) = {
        use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close};
        (ctrl_c()?, ctrl_break()?, ctrl_close()?)
    };
    Ok(async move {
        tokio::select! { _ = first.recv() => {}, _ = second.recv() => {}, _ = third.recv() => {} }
    })
}
