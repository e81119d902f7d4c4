//! Naming the GPU that a table was measured on.

use oascope_metrics::{AMD_CONSTANTS, GpuModel, Platform};
use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use super::captures::CaptureParams;
use crate::call::Call;
use crate::captures::CaptureId;
use crate::error::{ApiError, Result};
use crate::events::Event;
use crate::named_gpu::{NamedGpu, VIEW_KEY};

#[derive(Serialize, TS)]
pub struct GpuChoices {
    chosen: NamedGpu,
    /// Cards, then families, of the maker whose GPUs the table's tool measures.
    names: Vec<&'static str>,
    constants: Vec<GpuConstant>,
}

#[derive(Serialize, TS)]
pub struct GpuConstant {
    name: &'static str,
    description: &'static str,
    /// As the table has it now.
    value: Option<f64>,
}

pub fn gpu_choices(call: &Call, params: CaptureParams) -> Result<GpuChoices> {
    let open = call.capture(params.capture)?;
    let chosen = NamedGpu::in_view(&open.status().view);
    let capture = open.read();
    let is_amd = capture.info().table.as_ref().and_then(|table| table.is_amd);
    let families = Platform::all().iter().rev().map(|platform| platform.title);
    let mut names: Vec<_> = GpuModel::names().into_iter().chain(families).collect();
    names.retain(|name| GpuModel::named(name).is_ok_and(|it| is_amd != Some(!it.is_amd)));
    let constants = AMD_CONSTANTS.into_iter().filter(|_| is_amd != Some(false));
    let constants = constants.map(|(name, description)| GpuConstant {
        name,
        description,
        value: capture.vocabulary().variables.get(name).copied(),
    });
    Ok(GpuChoices { chosen, names, constants: constants.collect() })
}

#[derive(Deserialize, TS)]
pub struct NameGpuParams {
    capture: CaptureId,
    gpu: NamedGpu,
}

pub fn name_gpu(call: &Call, NameGpuParams { capture, gpu }: NameGpuParams) -> Result<()> {
    let open = call.capture(capture)?;
    if open.read().info().table.is_none() {
        return Err(ApiError::bad_request("a recording names its own GPU"));
    }
    gpu.name.as_deref().map(GpuModel::named).transpose()?;
    // The view is held in memory even if it cannot be stored, so the table is read again either way.
    let stored = call.edit_view(&open, |view| {
        let mut fields = view.as_object().cloned().unwrap_or_default();
        fields.insert(VIEW_KEY.to_owned(), json!(gpu));
        fields.into()
    });
    call.reload_capture(&open)?;
    call.events.publish(Event::CountersChanged);
    stored.map(drop)
}
