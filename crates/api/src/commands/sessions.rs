//! Describing, editing, saving and packing the present session.

use oascope_workspace::comparison::{MAX_SIDES, Role};
use oascope_workspace::session::EXTENSION;
use oascope_workspace::{Work, file_name, pack};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::call::{Call, Nothing};
use crate::captures::CaptureId;
use crate::error::{ApiError, Result};
use crate::events::Event;
use crate::files::{Destination, FileFilter, safe_name};
use crate::session::packing;
use crate::session::saving::{self, SavePlace};

#[derive(Serialize, Deserialize, TS)]
pub struct SessionCapture {
    capture: CaptureId,
    role: Option<Role>,
    notes: String,
}

#[derive(Serialize, TS)]
pub struct AbsentCapture {
    capture: CaptureId,
    name: String,
}

#[derive(Serialize, TS)]
pub struct SessionInfo {
    #[serde(flatten)]
    work: Work,
    /// Null until the session is saved.
    location: Option<String>,
    /// Whether it has changed since it was opened or saved.
    modified: bool,
    /// Whether those changes are more than a passing comparison.
    worth_saving: bool,
    /// Those that are open.
    captures: Vec<SessionCapture>,
    /// Those that are not.
    absent: Vec<AbsentCapture>,
    /// For each of `absent`, why.
    missing: Vec<String>,
    /// As it was when the session was last saved.
    layout: Value,
}

impl SessionInfo {
    pub fn of(call: &Call) -> Self {
        let session = call.session.lock().clone();
        let work = &session.work;
        let captures = call.captures.all().into_iter().map(|open| SessionCapture {
            capture: open.id,
            role: work.comparison.role_of(open.id.0),
            notes: work.capture_notes.get(&open.id.0).cloned().unwrap_or_default(),
        });
        let absent = session.absent.iter().map(|absent| AbsentCapture {
            capture: CaptureId(absent.capture),
            name: file_name(&absent.entry.path),
        });
        Self {
            modified: session.is_modified,
            worth_saving: session.is_worth_saving(),
            captures: captures.collect(),
            absent: absent.collect(),
            missing: session.absent.into_iter().map(|absent| absent.reason).collect(),
            location: session.file.map(|file| file.path.display().to_string()),
            layout: session.layout,
            work: session.work,
        }
    }
}

pub fn session(call: &Call, _: Nothing) -> Result<SessionInfo> {
    Ok(SessionInfo::of(call))
}

/// The work as the caller last saw it, and as the user has changed it since.
#[derive(Deserialize, TS)]
pub struct SessionEdit {
    from: Work,
    to: Work,
}

#[derive(Serialize, TS)]
pub struct EditedSession {
    session: SessionInfo,
    /// Why a part of the edit was left out.
    refusal: Option<String>,
}

pub fn edit_session(call: &Call, SessionEdit { from, to }: SessionEdit) -> Result<EditedSession> {
    let refusal = call.edit_session(|session| session.work.edit(&from, &to));
    Ok(EditedSession { session: SessionInfo::of(call), refusal })
}

/// What is left out stays as it is.
#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct SessionUpdate {
    name: Option<String>,
    notes: Option<String>,
    captures: Option<Vec<SessionCapture>>,
    layout: Option<Value>,
    /// Drops the captures that are absent.
    forget_missing: Option<bool>,
}

pub fn update_session(call: &Call, update: SessionUpdate) -> Result<SessionInfo> {
    let captures = update.captures.unwrap_or_default();
    captures.iter().try_for_each(|it| call.capture(it.capture).map(drop))?;
    call.edit_session(|session| {
        let work = &mut session.work;
        let mut comparison = work.comparison.clone();
        comparison.set_roles(captures.iter().map(|it| (it.capture.0, it.role)).collect());
        if comparison.sides.len() > MAX_SIDES.max(work.comparison.sides.len()) {
            return Err(ApiError::failed(format!("a comparison has at most {MAX_SIDES} sides")));
        }
        work.comparison = comparison;
        work.capture_notes.extend(captures.into_iter().map(|it| (it.capture.0, it.notes)));
        if let Some(name) = update.name {
            work.name = name;
        }
        if let Some(notes) = update.notes {
            work.notes = notes;
        }
        if let Some(layout) = update.layout {
            session.layout = layout;
        }
        if update.forget_missing == Some(true) {
            session.forget_absent();
        }
        Ok(())
    })?;
    Ok(SessionInfo::of(call))
}

#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct CloseSessionParams {
    /// Must be true to close a session whose changes are not saved.
    discard: Option<bool>,
}

pub fn close_session(call: &Call, params: CloseSessionParams) -> Result<()> {
    call.close_session(params.discard == Some(true))
}

#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct SaveSessionParams {
    /// Saves to a new file even if the session has one. A session that has a new name always does.
    as_new: Option<bool>,
}

/// Null if the user declines to choose a file. A browser has no such dialog, so there the app's data folder serves.
pub fn save_session(call: &Call, params: SaveSessionParams) -> Result<Option<SessionInfo>> {
    saving::finished_captures(call)?;
    let session = call.session.lock().clone();
    let keeps_file = session.file.is_some_and(|file| file.name == session.work.name);
    let (name, filters) = suggested_file(call, "oascope session", EXTENSION);
    let place = match call.files.dialogs() {
        _ if keeps_file && params.as_new != Some(true) => Some(SavePlace::Own),
        Some(dialogs) => dialogs.choose_destination(&name, &filters).map(SavePlace::Chosen),
        None => Some(SavePlace::NewInData(name)),
    };
    let Some(place) = place else { return Ok(None) };
    let saved = saving::save(call, place);
    call.events.publish(Event::CapturesChanged);
    saved.map(|()| Some(SessionInfo::of(call)))
}

pub fn pack_session(call: &Call, _: Nothing) -> Result<Option<Destination>> {
    packing::require_whole(call)?;
    let (name, filters) = suggested_file(call, "Packed oascope session", pack::EXTENSION);
    let Some(destination) = call.files.choose_destination(&name, &filters)? else {
        return Ok(None);
    };
    packing::pack(call, &call.files.destination(destination.file.id)?)?;
    Ok(Some(destination))
}

fn suggested_file(call: &Call, kind: &str, extension: &str) -> (String, [FileFilter; 1]) {
    let name = format!("{}.{extension}", safe_name(&call.session.lock().work.name));
    (name, [FileFilter { name: kind.to_owned(), extensions: vec![extension.to_owned()] }])
}
