//! Joining other tools' traces to a capture.

use oascope_capture::{Disclosure, Flavour, Window};
use oascope_workspace::{create_private_folder, unused_path, write_file};
use serde::Deserialize;
use ts_rs::TS;

use super::captures::CaptureInfo;
use crate::call::Call;
use crate::captures::CaptureId;
use crate::error::{OnFile, Result};
use crate::events::Event;
use crate::files::FileId;

#[derive(Deserialize, TS)]
pub struct TraceParams {
    capture: CaptureId,
    files: Vec<FileId>,
}

/// Gives a new, unsaved capture that holds the traces' zones too, and so needs them no more. The old one is not changed.
pub fn add_traces(call: &Call, params: TraceParams) -> Result<CaptureInfo> {
    let open = call.capture(params.capture)?;
    open.require_finished()?;
    let carried = open.status().carried.clone();
    let (mut capture, _) = call.load(&open.path(), false, &carried, &serde_json::Value::Null)?;
    let known_warnings = capture.info().warnings.len();
    for file in params.files {
        call.progress("Reading the trace", None)?;
        let trace = call.files.source(file)?;
        capture.add_trace(&trace)?;
        call.release(&trace);
    }
    let joined = {
        let _starting = call.starting_recording.lock();
        let (folder, name) = (call.folders.unsaved(), open.harmless_name());
        create_private_folder(&folder).on_file("create", &folder)?;
        let stem = name.rsplit_once('.').map_or(&*name, |(stem, _)| stem);
        let path = unused_path(&folder, &format!("{stem}-zones.oascope"));
        write_file(&path, &[], |file| -> Result<()> {
            Ok(capture.cut_disclosing(
                &Window::default(),
                Flavour::Native,
                Disclosure::Everything,
                file,
            )?)
        })?;
        call.open_capture(&path)?
    };
    let warnings = &capture.info().warnings[known_warnings..];
    joined.status().recording_warnings = warnings.iter().map(|it| it.message.clone()).collect();
    let view = call.read_view(&open);
    call.edit_view(&joined, |_| view.clone())?;
    call.events.publish(Event::CapturesChanged);
    Ok(CaptureInfo::of(call, &joined))
}
