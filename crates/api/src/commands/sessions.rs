//! Describing, saving and packing the present session.

use oascope_workspace::session::{EXTENSION, Role};
use oascope_workspace::{pack, unused_path};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::call::{Call, Nothing};
use crate::captures::CaptureId;
use crate::error::Result;
use crate::events::Event;
use crate::files::{Destination, FileFilter, safe_name};
use crate::session;

#[derive(Serialize, Deserialize, TS)]
pub struct SessionCapture {
    capture: CaptureId,
    role: Option<Role>,
    notes: String,
}

#[derive(Serialize, TS)]
pub struct SessionInfo {
    name: String,
    /// Null until the session is saved.
    location: Option<String>,
    notes: String,
    captures: Vec<SessionCapture>,
    /// For each capture that could not be opened, which it is and why.
    missing: Vec<String>,
    /// As it was when the session was last saved.
    layout: Value,
}

impl SessionInfo {
    pub fn of(call: &Call) -> Self {
        let captures = call.captures.all().into_iter().map(|open| {
            let status = open.status();
            SessionCapture { capture: open.id, role: status.role, notes: status.notes.clone() }
        });
        let session = call.session.lock().clone();
        Self {
            name: session.name,
            location: session.path.map(|path| path.display().to_string()),
            notes: session.notes,
            captures: captures.collect(),
            missing: session.missing.into_iter().map(|missing| missing.reason).collect(),
            layout: session.layout,
        }
    }
}

pub fn session(call: &Call, _: Nothing) -> Result<SessionInfo> {
    Ok(SessionInfo::of(call))
}

/// What is left out stays as it is.
#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct SessionUpdate {
    name: Option<String>,
    notes: Option<String>,
    captures: Option<Vec<SessionCapture>>,
    layout: Option<Value>,
    /// Drops the captures that could not be opened.
    forget_missing: Option<bool>,
}

pub fn update_session(call: &Call, update: SessionUpdate) -> Result<SessionInfo> {
    for SessionCapture { capture, role, notes } in update.captures.into_iter().flatten() {
        let open = call.capture(capture)?;
        let mut status = open.status();
        (status.role, status.notes) = (role, notes);
    }
    let mut session = call.session.lock();
    if let Some(name) = update.name {
        session.name = name;
    }
    if let Some(notes) = update.notes {
        session.notes = notes;
    }
    if let Some(layout) = update.layout {
        session.layout = layout;
    }
    if update.forget_missing == Some(true) {
        session.missing.clear();
    }
    drop(session);
    Ok(SessionInfo::of(call))
}

#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct SaveSessionParams {
    /// Saves to a new file even if the session has one.
    as_new: Option<bool>,
}

/// Null if the user declines to choose a file. A browser has no such dialog, so there the app's data folder serves.
pub fn save_session(call: &Call, params: SaveSessionParams) -> Result<Option<SessionInfo>> {
    session::finished_captures(call)?;
    let known = call.session.lock().path.clone().filter(|_| params.as_new != Some(true));
    let (name, filters) = suggested_file(call, "oascope session", EXTENSION);
    let path = known.or_else(|| match call.files.dialogs() {
        Some(dialogs) => dialogs.choose_destination(&name, &filters),
        None => Some(unused_path(&call.folders.data.join("sessions"), &name)),
    });
    let Some(path) = path else { return Ok(None) };
    let saved = session::save(call, &path);
    call.events.publish(Event::CapturesChanged);
    saved.map(|()| Some(SessionInfo::of(call)))
}

pub fn pack_session(call: &Call, _: Nothing) -> Result<Option<Destination>> {
    session::finished_captures(call)?;
    let (name, filters) = suggested_file(call, "Packed oascope session", pack::EXTENSION);
    let Some(destination) = call.files.choose_destination(&name, &filters)? else {
        return Ok(None);
    };
    session::pack(call, &call.files.destination(destination.file.id)?)?;
    Ok(Some(destination))
}

fn suggested_file(call: &Call, kind: &str, extension: &str) -> (String, [FileFilter; 1]) {
    let name = format!("{}.{extension}", safe_name(&call.session.lock().name));
    (name, [FileFilter { name: kind.to_owned(), extensions: vec![extension.to_owned()] }])
}
