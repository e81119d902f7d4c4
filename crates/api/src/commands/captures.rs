//! Describing, saving and closing the open captures.

use oascope_analysis::Presentation;
use oascope_capture::{Capture, Origin};
use oascope_metrics::Unit;
use oascope_tables::UNTIMED_ROW_NS;
use oascope_workspace::unused_path;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::call::{Call, Nothing};
use crate::captures::{CaptureId, OpenCapture};
use crate::error::{ApiError, ErrorCode, OnFile, Result};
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
    sets: Vec<String>,
    simulated: bool,
    live: bool,
    unsaved: bool,
    has_raw_reports: bool,
    /// False for a table without timestamps, whose axis counts dispatches.
    timed: bool,
    /// The room that each row takes on the axis, in a table that does not say how long its rows last.
    row_ns: Option<u64>,
    duration_ns: u64,
    reports: u64,
    period_ns: Option<u64>,
    warnings: Vec<Warning>,
    counters: Vec<CounterInfo>,
    presentation: Presentation,
    contexts: Vec<ContextInfo>,
    gaps: Vec<TimeRange>,
    markers: Vec<Marker>,
    facts: Vec<Fact>,
    /// What equations and formulas can name.
    variables: Vec<Fact>,
    /// What `set_view` was last given.
    view: Value,
}

#[derive(Serialize, TS)]
pub struct Warning {
    kind: String,
    message: String,
}

#[derive(Serialize, TS)]
pub struct CounterInfo {
    symbol: String,
    name: String,
    description: String,
    group: String,
    unit: Unit,
    /// A count grows with the window, and is drawn as a rate per second.
    is_count: bool,
    /// A table's timestamp or serial number, which has no value over several rows.
    describes_row: bool,
    equation: String,
    /// No source gives its formula.
    inferred: bool,
    maximum: Option<f64>,
    watermarks: Option<[f64; 2]>,
    origin: CounterOrigin,
    /// Why it has no values in this capture.
    unavailable: Option<String>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum CounterOrigin {
    Measured,
    Derived,
    User,
}

#[derive(Serialize, TS)]
pub struct ContextInfo {
    context: Context,
    label: String,
}

#[derive(Serialize, TS)]
pub struct TimeRange {
    pub start_ns: u64,
    pub end_ns: u64,
}

#[derive(Serialize, Deserialize, TS)]
pub struct Marker {
    pub(super) time_ns: u64,
    pub(super) text: String,
}

#[derive(Serialize, TS)]
pub struct Fact {
    pub name: String,
    pub value: String,
}

impl CaptureInfo {
    pub fn of(call: &Call, open: &OpenCapture) -> Self {
        // Before the content, so that a capture which is said to have ended is whole.
        let (live, unsaved) = (open.is_live(), open.is_unsaved());
        let capture = open.read();
        let info = capture.info();
        let warning = |kind: &str, message: &String| Warning {
            kind: kind.to_owned(),
            message: message.clone(),
        };
        let mut warnings: Vec<_> =
            info.warnings.iter().map(|it| warning(&it.kind, &it.message)).collect();
        let status = open.status();
        warnings.extend(status.recording_warnings.iter().map(|it| warning("recording", it)));
        warnings.extend(status.counters_problem.iter().map(|it| warning("user-counters", it)));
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
            has_raw_reports: info.table.is_none(),
            timed: info.table.as_ref().is_none_or(|table| table.timed),
            row_ns: (!info.has_durations()).then_some(UNTIMED_ROW_NS),
            duration_ns: info.duration_ns,
            reports: info.reports,
            period_ns: info.period_ns,
            warnings,
            counters: capture.counters().iter().map(CounterInfo::of).collect(),
            presentation: Presentation::of(capture.counters()),
            contexts: info
                .contexts
                .iter()
                .filter_map(|&it| ContextInfo::of(&capture, it))
                .collect(),
            gaps: info
                .gaps
                .iter()
                .map(|it| TimeRange { start_ns: it.start, end_ns: it.end })
                .collect(),
            markers: info
                .markers
                .iter()
                .map(|it| Marker { time_ns: it.time_ns, text: it.text.clone() })
                .collect(),
            facts: info.facts().into_iter().map(|(name, value)| Fact { name, value }).collect(),
            variables: capture.scope().variables.iter().map(variable).collect(),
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

impl CounterInfo {
    fn of(counter: &oascope_capture::CounterInfo) -> Self {
        Self {
            symbol: counter.symbol.clone(),
            name: counter.name.clone(),
            description: counter.description.clone(),
            group: counter.group.clone(),
            unit: counter.unit.clone(),
            is_count: counter.as_rate,
            describes_row: counter.describes_row,
            equation: counter.equation.clone(),
            inferred: counter.inferred,
            maximum: counter.maximum,
            watermarks: counter.watermarks,
            origin: match counter.origin {
                Origin::Measured => CounterOrigin::Measured,
                Origin::User => CounterOrigin::User,
                Origin::Derived => CounterOrigin::Derived,
            },
            unavailable: counter.unavailable.clone(),
        }
    }
}

impl ContextInfo {
    fn of(capture: &Capture, context: oascope_metrics::Context) -> Option<Self> {
        let label = match (capture.context_name(context), context) {
            (Some(name), _) => name.to_owned(),
            (None, oascope_metrics::Context::Id(id)) => format!("Context {id}"),
            (None, _) => "Idle".to_owned(),
        };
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
        std::fs::create_dir_all(&folder).on_file("create", &folder)?;
        call.save_capture(&open, &unused_path(&folder, &open.name()))?;
    }
    Ok(Some(Destination { file: call.files.grant(&open.path(), Access::Download), download: true }))
}

#[derive(Deserialize, TS)]
pub struct ViewParams {
    capture: CaptureId,
    view: Value,
}

pub fn set_view(call: &Call, params: ViewParams) -> Result<()> {
    // The UI saves a moment after each change, by when the capture may be closed.
    call.capture(params.capture).map_or(Ok(()), |open| call.set_view(&open, params.view))
}
