//! Starting a program, and recording while it runs.

use std::sync::Arc;
use std::time::Duration;

use oascope_record::{Plan, Surroundings};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::captures::{CaptureInfo, CaptureParams};
use super::recording::RecordParams;
use crate::call::{Call, Nothing};
use crate::error::{ApiError, Result};
use crate::events::Event;
use crate::launch::{Launchable, Launched, Printed, Program, ProgramOutput};

#[derive(Serialize, TS)]
#[serde(tag = "may_start", rename_all = "snake_case")]
pub enum LaunchPermission {
    Nothing,
    Only { command: String },
    Anything,
}

pub fn launch_permission(call: &Call, _: Nothing) -> Result<LaunchPermission> {
    Ok(match &*call.launchable.lock() {
        Launchable::Nothing => LaunchPermission::Nothing,
        Launchable::Anything => LaunchPermission::Anything,
        Launchable::Only(words) => {
            let words: Vec<_> = words.iter().map(|word| word.to_string_lossy()).collect();
            LaunchPermission::Only { command: shlex::try_join(words.iter().map(AsRef::as_ref))? }
        }
    })
}

#[derive(Deserialize, Serialize, TS)]
#[ts(optional_fields)]
pub struct LaunchParams {
    /// Left out for the command that the server was given.
    program: Option<Program>,
    /// The program's time to warm up. It is recorded too, and the duration counts from its end.
    delay_ns: Option<u64>,
    recording: RecordParams,
}

pub fn launch(call: &Call, params: LaunchParams) -> Result<CaptureInfo> {
    let (command, surroundings) = call.launchable.lock().admit(params.program.as_ref())?;
    let (printed, pipe) = Printed::start()?;
    let launched = Launched { request: serde_json::to_value(&params)?, printed };
    let (plan, delay) =
        (params.recording.plan(), Duration::from_nanos(params.delay_ns.unwrap_or(0)));
    let open = call.record(Plan {
        command,
        surroundings: Surroundings { output: Some(Arc::new(pipe)), ..surroundings },
        duration: plan.duration.map(|duration| duration + delay),
        ..plan
    })?;
    open.status().launched = Some(launched);
    call.events.publish(Event::CapturesChanged);
    Ok(CaptureInfo::of(call, &open))
}

#[derive(Serialize, TS)]
pub struct LaunchStatus {
    /// `launch` takes this to run it again.
    request: LaunchParams,
    /// Standard output and standard error together.
    output: ProgramOutput,
    /// Null while it is being recorded.
    ending: Option<String>,
    /// Null unless it exited by itself.
    exit_status: Option<i32>,
}

pub fn launch_status(call: &Call, params: CaptureParams) -> Result<LaunchStatus> {
    let open = call.capture(params.capture)?;
    let launched = open.status().launched.clone();
    let Launched { request, printed } = launched.ok_or_else(|| {
        ApiError::failed(format!("the app started no program for {}", open.name()))
    })?;
    let ending = open.read().info().ending.clone();
    Ok(LaunchStatus {
        request: serde_json::from_value(request)?,
        output: printed.so_far(),
        exit_status: ending.as_ref().and_then(|it| it.exit_status),
        ending: ending.map(|it| it.reason),
    })
}
