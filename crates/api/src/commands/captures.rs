//! Describing, saving and closing the open captures.

use oascope_analysis::Presentation;
use oascope_capture::{Capture, CounterInfo, Fact, Rule, UnsettledColumn, Warning, ZoneTrack};
use oascope_tables::UNTIMED_ROW_NS;
use oascope_workspace::{apply_edit, create_private_folder, unused_path};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::call::{Call, Nothing};
use crate::captures::{CaptureId, OpenCapture};
use crate::error::{ApiError, ErrorCode, OnFile, Result};
use crate::events::Event;
use crate::files::{Access, Destination, FileFilter};
use crate::scope::Context;

#[derive(Serialize, TS)]
pub struct CaptureInfo {
    id: CaptureId,
    name: String,
    /// Null for an upload or an unsaved recording.
    location: Option<String>,
    platform: String,
    device_name: String,
    /// Captures that have the same key are of the same model of GPU.
    gpu_key: String,
    sets: Vec<String>,
    simulated: bool,
    live: bool,
    unsaved: bool,
    /// Its file has been changed or replaced since it was read. `reload_capture` reads it again.
    outdated: bool,
    has_raw_reports: bool,
    sensors_only: bool,
    /// False for a table without timestamps, whose axis counts dispatches.
    timed: bool,
    /// The room that each row takes on the axis, in a table that does not say how long its rows last.
    row_ns: Option<u64>,
    duration_ns: u64,
    reports: u64,
    /// The app started a program for it, so `launch_status` has an answer.
    launched: bool,
    period_ns: Option<u64>,
    warnings: Vec<Warning>,
    /// The columns of a table that `settle_column` takes.
    unsettled: Vec<UnsettledColumn>,
    counters: Vec<CounterInfo>,
    /// The counters of processes other than the profiled program.
    bystanders: Vec<String>,
    presentation: Presentation,
    contexts: Vec<ContextInfo>,
    /// Context ids name no program here, so `contexts` has none.
    context_ids_recycled: bool,
    zone_tracks: Vec<ZoneTrack>,
    facts: Vec<Fact>,
    /// What equations and formulas can name.
    variables: Vec<Fact>,
    /// The UI's own record of tracks, markers and selection.
    view: Value,
}

#[derive(Serialize, TS)]
pub struct ContextInfo {
    context: Context,
    label: String,
}

impl CaptureInfo {
    pub fn of(call: &Call, open: &OpenCapture) -> Self {
        // Before the content, so that a capture which is said to have ended is whole.
        let (live, unsaved) = (open.is_live(), open.is_unsaved());
        let (outdated, gpu_key) = (open.is_outdated(), open.gpu_key());
        let launched = open.status().launched.is_some();
        let capture = open.read();
        let info = capture.info();
        let mut warnings = info.warnings.clone();
        // The counters are still of use where the zones are damaged.
        let zone_tracks = oascope_analysis::zone_tracks(&capture).unwrap_or_else(|error| {
            warnings
                .push(Warning::new("zones", oascope_problem::Curable::problem(&error).to_string()));
            Vec::new()
        });
        let status = open.status();
        warnings.extend(status.recording_warnings.iter().map(|it| Warning::new("recording", it)));
        warnings.extend(status.counters_problem.iter().map(|it| Warning::new("user-counters", it)));
        let view = status.view.clone();
        drop(status);
        Self {
            id: open.id,
            name: open.name(),
            location: call.files.location(&open.path()).filter(|_| !unsaved),
            platform: info.platform.clone(),
            device_name: info.device_name.clone(),
            sets: info.sets.iter().map(|set| set.symbol.clone()).collect(),
            simulated: info.simulated,
            live,
            unsaved,
            outdated,
            gpu_key,
            bystanders: capture.bystanders(),
            has_raw_reports: !info.sets.is_empty(),
            sensors_only: info.sensors_only,
            timed: info.table.as_ref().is_none_or(|table| table.timed),
            row_ns: (!info.has_durations()).then_some(UNTIMED_ROW_NS),
            duration_ns: info.duration_ns,
            reports: info.reports,
            launched,
            period_ns: info.period_ns,
            warnings,
            unsettled: info.table.iter().flat_map(|table| table.unsettled.clone()).collect(),
            counters: capture.counters().to_vec(),
            presentation: Presentation::of(capture.counters()),
            contexts: info
                .contexts
                .iter()
                .filter_map(|&it| ContextInfo::of(&capture, it))
                .collect(),
            context_ids_recycled: info.context_ids_recycled,
            zone_tracks,
            facts: info.facts().into_iter().map(|(name, value)| Fact { name, value }).collect(),
            variables: capture.vocabulary().variables.iter().map(variable).collect(),
            view,
        }
    }
}

fn variable((name, &value): (&String, &f64)) -> Fact {
    let value = match oascope_metrics::Value::from_column(value, true) {
        oascope_metrics::Value::Int(mask) if name.ends_with("Mask") => format!("{mask:#x}"),
        value => value.to_string(),
    };
    Fact { name: name.clone(), value }
}

impl ContextInfo {
    fn of(capture: &Capture, context: oascope_metrics::Context) -> Option<Self> {
        let label = capture.context_title(context)?;
        Some(Self { context: Context::of(capture, context)?, label })
    }
}

pub fn captures(call: &Call, _: Nothing) -> Result<Vec<CaptureInfo>> {
    Ok(call.captures.all().iter().map(|open| CaptureInfo::of(call, open)).collect())
}

#[derive(Deserialize, TS)]
pub struct CaptureParams {
    pub capture: CaptureId,
}

pub fn capture_info(call: &Call, params: CaptureParams) -> Result<CaptureInfo> {
    Ok(CaptureInfo::of(call, &*call.capture(params.capture)?))
}

pub fn reload_capture(call: &Call, params: CaptureParams) -> Result<()> {
    call.reload_capture(&*call.capture(params.capture)?)?;
    call.events.publish(Event::CapturesChanged);
    Ok(())
}

#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct CloseParams {
    capture: CaptureId,
    /// Must be true to close an unsaved recording, which deletes it.
    discard: Option<bool>,
}

pub fn close_capture(call: &Call, params: CloseParams) -> Result<()> {
    let open = call.capture(params.capture)?;
    if open.is_unsaved() && params.discard != Some(true) {
        let message = format!("{} has not been saved; save or discard it", open.name());
        return Err(ApiError::new(ErrorCode::Unsaved, message));
    }
    call.close_capture(&open)
}

/// Null if the user declines to choose a file. In a browser it is kept in the data folder, and a copy is downloaded.
pub fn save_capture(call: &Call, params: CaptureParams) -> Result<Option<Destination>> {
    let open = call.capture(params.capture)?;
    open.require_finished()?;
    if let Some(dialogs) = call.files.dialogs() {
        let extensions = open.path().extension().map(|it| it.to_string_lossy().into_owned());
        let filter = FileFilter {
            name: "Captures".to_owned(),
            extensions: extensions.into_iter().collect(),
        };
        let Some(path) = dialogs.choose_destination(&open.name(), &[filter]) else {
            return Ok(None);
        };
        call.save_capture(&open, &path)?;
        return Ok(Some(Destination {
            file: call.files.grant(&path, Access::Open),
            download: false,
        }));
    }
    if open.is_unsaved() {
        let folder = call.folders.data.join("captures");
        create_private_folder(&folder).on_file("create", &folder)?;
        call.save_capture(&open, &unused_path(&folder, &open.name()))?;
    }
    Ok(Some(Destination { file: call.files.grant(&open.path(), Access::Download), download: true }))
}

#[derive(Deserialize, TS)]
pub struct SettleParams {
    symbol: String,
    #[ts(type = "\"sum\" | \"time_weighted_mean\"")]
    rule: Rule,
}

/// Holds for every table with such a column until the app ends, so that runs can be compared.
pub fn settle_column(call: &Call, params: SettleParams) -> Result<()> {
    call.overrides.lock().column_rules.push((params.symbol, params.rule));
    let mut tables = call.captures.all();
    tables.retain(|open| open.read().info().table.iter().any(|it| !it.unsettled.is_empty()));
    let outcomes: Vec<_> = tables.iter().map(|open| call.reload_capture(open)).collect();
    call.events.publish(Event::CountersChanged);
    outcomes.into_iter().collect()
}

#[derive(Deserialize, TS)]
pub struct ViewParams {
    capture: CaptureId,
    view: Value,
    /// The view as the caller last saw it. With it, only the difference is applied.
    #[ts(optional)]
    from: Option<Value>,
}

/// Gives the view as it is now.
pub fn set_view(call: &Call, ViewParams { capture, view, from }: ViewParams) -> Result<Value> {
    // The UI saves a moment after each change, by when the capture may be closed.
    let Ok(open) = call.capture(capture) else { return Ok(view) };
    call.edit_view(&open, |current| match &from {
        Some(from) => apply_edit(current, from, &view),
        None => view.clone(),
    })
}

/// Null where the capture has none, or has been closed.
pub fn view(call: &Call, params: CaptureParams) -> Result<Value> {
    Ok(call.capture(params.capture).map(|open| call.read_view(&open)).unwrap_or_default())
}
