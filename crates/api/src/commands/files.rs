//! Choosing, opening and finding files again.

use std::fs;
use std::path::Path;
use std::time::UNIX_EPOCH;

use oascope_workspace::pack::is_pack;
use oascope_workspace::session::is_session;
use oascope_workspace::{RecentEntry, SYSINFO, Views, file_name};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::captures::CaptureInfo;
use super::sessions::SessionInfo;
use crate::call::{Call, Nothing};
use crate::error::{ApiError, ErrorCode, OnFile, Result};
use crate::events::Event;
use crate::files::{Access, Destination, FileFilter, FileId, FileRef};
use crate::scratch::claim;
use crate::session::opening::{self, Replacing};

#[derive(Deserialize, TS)]
pub struct FileParams {
    file: FileId,
}

pub fn choose_files(call: &Call, _: Nothing) -> Result<Vec<FileRef>> {
    let dialogs = call
        .files
        .dialogs()
        .ok_or_else(|| ApiError::bad_request("a browser sends its files to /upload"))?;
    Ok(dialogs.choose_files().iter().map(|path| call.files.grant(path, Access::Open)).collect())
}

#[derive(Deserialize, TS)]
pub struct DestinationParams {
    name: String,
    filters: Vec<FileFilter>,
}

pub fn choose_destination(call: &Call, params: DestinationParams) -> Result<Option<Destination>> {
    call.files.choose_destination(&params.name, &params.filters)
}

pub fn take_offered_files(call: &Call, _: Nothing) -> Result<Vec<FileRef>> {
    Ok(call.files.take_offered())
}

#[derive(Serialize, TS)]
pub struct Opened {
    captures: Vec<CaptureInfo>,
    /// Null where the file was a single capture.
    session: Option<SessionInfo>,
}

#[derive(Deserialize, TS)]
pub struct OpenParams {
    file: FileId,
    #[serde(flatten)]
    replacing: Replacing,
}

pub fn open_file(call: &Call, params: OpenParams) -> Result<Opened> {
    open_path(call, &call.files.source(params.file)?, params.replacing)
}

pub fn open_path(call: &Call, path: &Path, replacing: Replacing) -> Result<Opened> {
    let path = path.canonicalize().on_file("open", path)?;
    if !path.is_file() {
        return Err("it is not a file; choose a capture, a counter table or a session")
            .on_file("open", &path);
    }
    let (captures, is_session) = if is_pack(&path)? {
        let captures = opening::open_pack(call, &path, replacing)?;
        call.release(&path);
        (captures, true)
    } else if is_session(&path)? {
        (opening::open(call, &path, replacing)?, true)
    } else {
        let opened = call.open_capture(&path).inspect_err(|error| {
            // With more metric sets it is tried again, and a sysinfo file serves its table.
            if error.problem.code != ErrorCode::MissingMetrics
                && !file_name(&path).ends_with(SYSINFO)
            {
                call.release(&path);
            }
        });
        (vec![opened?], false)
    };
    call.remember_file(&path, is_session);
    call.events.publish(Event::CapturesChanged);
    Ok(Opened {
        captures: captures.iter().map(|open| CaptureInfo::of(call, open)).collect(),
        session: is_session.then(|| SessionInfo::of(call)),
    })
}

#[derive(Serialize, TS)]
pub struct RecentFile {
    file: FileRef,
    is_session: bool,
    exists: bool,
}

pub fn recent_files(call: &Call, _: Nothing) -> Result<Vec<RecentFile>> {
    let listed = |RecentEntry { path, is_session }| RecentFile {
        file: call.files.grant(&path, Access::Open),
        is_session,
        exists: path.is_file(),
    };
    Ok(call.recent.get()?.files.into_iter().map(listed).collect())
}

pub fn forget_recent_file(call: &Call, params: FileParams) -> Result<()> {
    let path = call.files.source(params.file)?;
    Ok(call.recent.update(|recent| recent.remove(&path))?)
}

#[derive(Serialize, TS)]
pub struct UnsavedCapture {
    file: FileRef,
    bytes: u64,
    modified_unix_s: u64,
}

/// Recordings that an earlier run neither saved nor discarded, the latest first.
pub fn unsaved_captures(call: &Call, _: Nothing) -> Result<Vec<UnsavedCapture>> {
    let left_behind = |entry: fs::DirEntry| {
        let metadata = claim(&entry.path())?
            .metadata()
            .ok()
            .filter(|file| file.is_file() && file.len() > 0)?;
        Some(UnsavedCapture {
            file: call.files.grant(&entry.path(), Access::Open),
            bytes: metadata.len(),
            modified_unix_s: metadata.modified().ok()?.duration_since(UNIX_EPOCH).ok()?.as_secs(),
        })
    };
    let entries = fs::read_dir(call.folders.unsaved()).into_iter().flatten().flatten();
    let mut captures: Vec<_> = entries.filter_map(left_behind).collect();
    captures.sort_by_key(|capture| std::cmp::Reverse(capture.modified_unix_s));
    Ok(captures)
}

pub fn discard_unsaved_capture(call: &Call, params: FileParams) -> Result<()> {
    let path = call.files.source(params.file)?;
    if !path.starts_with(call.folders.unsaved()) {
        return Err(ApiError::bad_request("only an unsaved recording can be discarded"));
    }
    let _claim =
        claim(&path).ok_or("it is open in a window, or already gone").on_file("discard", &path)?;
    fs::remove_file(&path).on_file("discard", &path)?;
    call.views.remove(&Views::key_of_unsaved(&path));
    Ok(())
}
