//! Opening, saving and packing the present session.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use oascope_workspace::pack::{self, Packer};
use oascope_workspace::session::{Entry, MAX_CAPTURES, Missing, Session, SessionFile};
use oascope_workspace::{companions, file_name, unused_path, write_file};

use crate::call::Call;
use crate::captures::OpenCapture;
use crate::error::{ApiError, ErrorCode, OnFile, Result};
use crate::sending::Sendable;

fn entry_of(open: &OpenCapture, path: PathBuf, absolute_path: Option<PathBuf>) -> Entry {
    let status = open.status();
    let (fingerprint, notes, view) =
        (status.fingerprint.clone(), status.notes.clone(), status.view.clone());
    Entry { path, absolute_path, fingerprint, role: status.role, notes, view }
}

/// Makes the session at `path` the present one, and gives its captures. Other captures close, unless they are unsaved.
pub fn open(call: &Call, path: &Path) -> Result<Vec<Arc<OpenCapture>>> {
    let file = SessionFile::read(path)?;
    // A session that came by upload or in a pack is a stranger's, and may name only files that came with it.
    let confined = call.files.is_temporary(path);
    let folder = path.parent().unwrap_or(path);
    let (mut opened, mut missing) = (Vec::new(), Vec::new());
    for mut entry in file.captures {
        let found = entry.locate(folder, confined).map_err(ApiError::from);
        match found.and_then(|path| call.open_capture(&path)) {
            Ok(open) => opened.push((open, entry)),
            Err(error) if error.problem.code == ErrorCode::Cancelled => return Err(error),
            Err(error) => {
                entry.absolute_path = entry.absolute_path.filter(|_| !confined);
                entry.path = if confined { file_name(&entry.path).into() } else { entry.path };
                missing.push(Missing { entry, reason: error.to_string() });
            }
        }
    }

    let adopt = |(open, entry): (Arc<OpenCapture>, Entry)| {
        let mut status = open.status();
        (status.role, status.notes, status.view) = (entry.role, entry.notes, entry.view);
        drop(status);
        open
    };
    let captures: Vec<_> = opened.into_iter().map(adopt).collect();
    for other in call.captures.all() {
        if !other.is_unsaved() && captures.iter().all(|open| open.id != other.id) {
            call.close_capture(&other)?;
        }
    }
    let path = (!confined).then(|| path.to_owned());
    *call.session.lock() =
        Session { name: file.name, notes: file.notes, layout: file.layout, path, missing };
    Ok(captures)
}

/// Writes the present session. Captures that have no lasting file yet get one beside it.
pub fn save(call: &Call, path: &Path) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    let folder = fs::create_dir_all(folder)
        .and_then(|()| folder.canonicalize())
        .on_file("write in", folder)?;
    let captures = finished_captures(call)?;
    call.refuse_to_overwrite_captures(path)?;
    let mut entries = Vec::new();
    for open in captures {
        if open.is_unsaved() || call.files.is_temporary(&open.path()) {
            call.save_capture(&open, &unused_path(&folder, &open.harmless_name()))?;
        }
        let absolute = open.path();
        let relative = pathdiff::diff_paths(&absolute, &folder).unwrap_or_else(|| absolute.clone());
        entries.push(entry_of(&open, relative, Some(absolute)));
    }

    let mut session = call.session.lock();
    session.missing.retain(|missing| {
        entries.iter().all(|entry| entry.fingerprint != missing.entry.fingerprint)
    });
    entries.extend(session.missing.iter().map(|missing| missing.entry.clone()));
    SessionFile::new(&session, entries).write(path)?;
    session.path = Some(path.to_owned());
    call.remember_file(path, true);
    Ok(())
}

/// Writes the present session and its captures as one file.
pub fn pack(call: &Call, path: &Path) -> Result<()> {
    call.refuse_to_overwrite_captures(path)?;
    let (mut entries, mut members, mut copies) = (Vec::new(), Vec::new(), Vec::new());
    for (number, open) in (1..).zip(finished_captures(call)?) {
        let sendable = Sendable::of(call, &open)?;
        let source = sendable.path.clone();
        let mut entry = entry_of(&open, pack::member_name(number, &source), None);
        entry.fingerprint = Some(sendable.fingerprint.clone());
        sendable.clear(&mut entry.view);
        entries.push(entry);
        copies.push(sendable);
        let files = companions(&source).into_iter().chain([source]);
        members.extend(files.map(|file| (pack::member_name(number, &file), file)));
    }
    let session = SessionFile::new(&call.session.lock(), entries);

    write_file(path, &[], |out| {
        let mut packer = Packer::start(out, path, &session)?;
        for (name, source) in &members {
            let mut content = call.read_with_progress("Packing", source)?;
            let added = packer.add(name, content.length(), &mut content);
            content.finish(added.map_err(ApiError::from))?;
        }
        Ok(packer.finish()?)
    })
}

/// Unpacks into a temporary folder, and gives the path of the session there.
pub fn unpack(call: &Call, path: &Path) -> Result<PathBuf> {
    let folder = call.files.scratch_folder()?;
    let mut content = call.read_with_progress("Unpacking", path)?;
    let unpacked = pack::unpack(&mut content, path, &folder);
    content.finish(unpacked.map_err(ApiError::from)).inspect_err(|_| {
        // Otherwise it goes when the app ends.
        let _ = fs::remove_dir_all(&folder);
    })
}

/// The open captures, or an error if they cannot go into a session as they are.
pub fn finished_captures(call: &Call) -> Result<Vec<Arc<OpenCapture>>> {
    let captures = call.captures.all();
    if captures.len() + call.session.lock().missing.len() > MAX_CAPTURES {
        return Err(ApiError::failed(format!("a session holds at most {MAX_CAPTURES} captures"))
            .advise("Close some."));
    }
    captures.iter().try_for_each(|open| open.require_finished())?;
    Ok(captures)
}
