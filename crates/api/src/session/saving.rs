//! Writing the present session to its file.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use oascope_workspace::session::{Carried, MAX_CAPTURES, SessionFile};
use oascope_workspace::{file_name, lock_beside, unused_path};

use super::changes::entry_of;
use crate::call::Call;
use crate::captures::{OpenCapture, harmless_name};
use crate::error::{ApiError, OnFile, Result};
use crate::events::Event;

pub enum SavePlace {
    /// The file that the session came from, unless another program has changed it.
    Own,
    Chosen(PathBuf),
    /// A new file in the data folder, named like this.
    NewInData(String),
}

/// Captures that have no lasting file yet get one beside the session.
pub fn save(call: &Call, place: SavePlace) -> Result<()> {
    let captures = finished_captures(call)?;
    // One lock for all sessions, since nothing is left in the user's own folders.
    let in_data = call.folders.data.join("sessions");
    let _lock = lock_beside(&in_data)?;
    let path = match place {
        SavePlace::Own => {
            let file = call.session.lock().file.clone();
            let file = file.ok_or_else(|| ApiError::failed("the session has been closed"))?;
            file.require_unchanged()?;
            file.path
        }
        SavePlace::Chosen(path) => path,
        SavePlace::NewInData(name) => unused_path(&in_data, &name),
    };
    let folder = path.parent().unwrap_or(&path);
    let folder = fs::create_dir_all(folder)
        .and_then(|()| folder.canonicalize())
        .on_file("write in", folder)?;
    call.refuse_to_overwrite_captures(&path)?;

    let relative = |absolute: &Path| {
        pathdiff::diff_paths(absolute, &folder).unwrap_or_else(|| absolute.to_owned())
    };
    let mut entries = Vec::new();
    for open in captures {
        if open.is_unsaved() || call.files.is_temporary(&open.path()) {
            call.save_capture(&open, &unused_path(&folder, &open.harmless_name()))?;
        }
        let mut entry = entry_of(&open, relative(&open.path()));
        entry.absolute_path = Some(open.path());
        entries.push((open.id.0, entry));
    }
    keep_unopened_captures(call, &folder)?;

    let mut session = call.session.lock();
    entries.extend(session.absent.iter().map(|absent| (absent.capture, absent.entry.clone())));
    entries.sort_by_key(|&(id, _)| id);
    let carried = Carried::clone(&session.carried);
    let file = SessionFile::new(&session.work, entries, session.layout.clone(), carried);
    let known = file.write(&path)?;
    call.remove_draft(&session);
    (session.file, session.is_modified) = (Some(known), false);
    call.remember_file(&path, true);
    call.events.publish(Event::SessionChanged);
    Ok(())
}

/// Copies those that came in a pack and did not open, perhaps for want of a metric set.
fn keep_unopened_captures(call: &Call, folder: &Path) -> Result<()> {
    let absent = call.session.lock().absent.clone();
    for (capture, found) in absent.into_iter().filter_map(|it| Some((it.capture, it.found?))) {
        if !call.files.is_temporary(&found) {
            continue;
        }
        let name = harmless_name(&file_name(&found), &["record", "oascope", "csv", "tsv"]);
        let target = unused_path(folder, &name);
        call.copy(&found, &target)?;
        for kept in call.session.lock().absent.iter_mut().filter(|it| it.capture == capture) {
            kept.entry.path = file_name(&target).into();
            (kept.entry.absolute_path, kept.found) = (Some(target.clone()), None);
        }
    }
    Ok(())
}

/// The open captures, or an error if they cannot go into a session as they are.
pub fn finished_captures(call: &Call) -> Result<Vec<Arc<OpenCapture>>> {
    let captures = call.captures.all();
    if captures.len() + call.session.lock().absent.len() > MAX_CAPTURES {
        return Err(ApiError::failed(format!("a session holds at most {MAX_CAPTURES} captures"))
            .advise("Close some."));
    }
    captures.iter().try_for_each(|open| open.require_finished())?;
    Ok(captures)
}
