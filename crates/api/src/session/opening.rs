//! Making a file's session the present one.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use oascope_workspace::session::SessionFile;
use oascope_workspace::{file_name, pack};
use serde::Deserialize;
use ts_rs::TS;

use super::markers::{NewerMarkers, adopt_view, refuse_to_lose_markers};
use super::present::{Absent, Session};
use crate::call::Call;
use crate::captures::OpenCapture;
use crate::error::{ApiError, ErrorCode, Result};
use crate::named_gpu::NamedGpu;

/// The user's answers on what opening a session would replace. Without one that is needed, it fails as `unsaved`.
#[derive(Clone, Copy, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Replacing {
    /// Gives up the unsaved changes to the present session.
    pub discard: Option<bool>,
    pub newer_markers: Option<NewerMarkers>,
}

impl Replacing {
    fn check(self, call: &Call) -> Result<()> {
        if self.discard == Some(true) { Ok(()) } else { call.session.lock().require_saved() }
    }
}

/// Gives the session's captures. Other captures close, unless they are unsaved.
pub fn open(call: &Call, path: &Path, replacing: Replacing) -> Result<Vec<Arc<OpenCapture>>> {
    let (file, known) = SessionFile::read(path)?;
    replacing.check(call)?;
    // A session that came by upload or in a pack is a stranger's, and may name only files that came with it.
    let confined = call.files.is_temporary(path);
    let draft = call.read_draft(&known);
    let is_modified = draft.is_some();
    let file = draft.unwrap_or(file);
    let folder = path.parent().unwrap_or(path);
    let places: Vec<_> = file.captures.iter().map(|it| it.locate(folder, confined)).collect();
    if replacing.newer_markers.is_none() {
        for (entry, place) in file.captures.iter().zip(&places) {
            place.as_ref().map_or(Ok(()), |place| refuse_to_lose_markers(call, entry, place))?;
        }
    }

    let (mut work, carried) = (file.work(), Arc::new(file.carried));
    let (mut ids, mut opened, mut absent) = (Vec::new(), Vec::new(), Vec::new());
    for (mut entry, place) in file.captures.into_iter().zip(places) {
        let found = place.as_ref().ok().cloned();
        match place.map_err(ApiError::from).and_then(|path| call.open_carrying(&path, &carried)) {
            Ok(open) => {
                ids.push(open.id.0);
                opened.push((open, entry.view));
            }
            Err(error) if error.problem.code == ErrorCode::Cancelled => return Err(error),
            Err(error) => {
                entry.absolute_path = entry.absolute_path.filter(|_| !confined);
                entry.path = if confined { file_name(&entry.path).into() } else { entry.path };
                let capture = call.captures.new_id().0;
                let reason = call.files.without_scratch(error.to_string());
                ids.push(capture);
                absent.push(Absent { capture, entry, reason, found, is_closed: false });
            }
        }
    }
    work.renumber(|position| ids.get(position as usize).copied());
    for (open, view) in &opened {
        let named = || NamedGpu::in_view(&open.status().view);
        let before = named();
        adopt_view(call, open, view, replacing.newer_markers.unwrap_or(NewerMarkers::Keep));
        if named() != before {
            call.reload_capture(open)?;
        }
    }
    let captures: Vec<_> = opened.into_iter().map(|(open, _)| open).collect();
    let (layout, file) = (file.layout, (!confined).then_some(known));
    let session = Session { work, is_modified, layout, file, absent, carried };
    call.begin_session(session, &captures)?;
    Ok(captures)
}

/// Unpacks into a temporary folder, and opens the session there.
pub fn open_pack(call: &Call, path: &Path, replacing: Replacing) -> Result<Vec<Arc<OpenCapture>>> {
    replacing.check(call)?;
    let folder = call.files.scratch_folder()?;
    let mut content = call.read_with_progress("Unpacking", path)?;
    let unpacked = pack::unpack(&mut content, path, &folder);
    let session = content.finish(unpacked.map_err(ApiError::from));
    session.and_then(|session| open(call, &session, replacing)).inspect_err(|_| {
        if call.captures.all().iter().all(|open| !open.path().starts_with(&folder)) {
            // Otherwise it goes when the app ends.
            let _ = fs::remove_dir_all(&folder);
        }
    })
}
