//! Choosing a device, and recording it.

use std::time::Duration;

use oascope_device::{Adapter, Check, Gpu, checklist};
use oascope_metrics::{Device, MetricSet};
use oascope_record::{Plan, SensorsOnly, list_devices};
use oascope_sim::Workload;
use oascope_verify::{Verification, verify_device};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::captures::{CaptureInfo, CaptureParams};
use crate::call::{Call, Nothing};
use crate::error::{Problem, Result};

const USUAL_SIMULATOR: &str = "sim:ptl";

#[derive(Serialize, TS)]
pub struct Devices {
    /// Real GPUs, then a simulator for each platform.
    devices: Vec<DeviceInfo>,
    /// Why no real GPU can be recorded, and the cure. Null if one can.
    no_gpu_reason: Option<Problem>,
    /// A real GPU if there is any, even one that cannot be recorded yet.
    default_device: String,
    workloads: Vec<&'static str>,
}

#[derive(Serialize, TS)]
pub struct DeviceInfo {
    id: String,
    name: String,
    /// Null for a chip that oascope does not know.
    platform: Option<String>,
    simulated: bool,
    /// Why it cannot be recorded.
    problem: Option<Problem>,
    /// All that a real GPU needs, met or not.
    checks: Vec<Check>,
}

pub fn devices(call: &Call, _: Nothing) -> Result<Devices> {
    let catalog = call.catalog();
    let found = list_devices(&catalog);
    let described = found.devices.into_iter().map(|device| DeviceInfo {
        checks: match device.simulated {
            true => Vec::new(),
            false => {
                Adapter::named(&device.id).map_or(Vec::new(), |it| checklist(&it, None, &catalog))
            }
        },
        platform: device.platform,
        id: device.id,
        name: device.name,
        simulated: device.simulated,
        problem: device.problem,
    });
    let devices: Vec<_> = described.collect();
    // A usable GPU has no problem, and then neither has the list. Else the list has that of the most curable.
    let best = devices.iter().find(|device| !device.simulated && device.problem == found.problem);
    Ok(Devices {
        default_device: best.map_or(USUAL_SIMULATOR, |device| &device.id).to_owned(),
        devices,
        no_gpu_reason: found.problem,
        workloads: Workload::ALL.iter().map(|workload| workload.name()).collect(),
    })
}

#[derive(Deserialize, Serialize, TS)]
#[ts(optional_fields)]
pub struct RecordParams {
    device: String,
    /// Several take turns.
    sets: Vec<String>,
    period_ns: u64,
    workload: Option<String>,
    seed: Option<u64>,
    /// Until it is stopped, if left out.
    duration_ns: Option<u64>,
}

impl RecordParams {
    pub fn plan(self) -> Plan {
        Plan {
            device: Some(self.device),
            sensors_only: SensorsOnly::IfNeedBe,
            sets: self.sets,
            period: Duration::from_nanos(self.period_ns),
            workload: self.workload,
            seed: self.seed,
            duration: self.duration_ns.map(Duration::from_nanos),
            ..Plan::default()
        }
    }
}

pub fn start_recording(call: &Call, params: RecordParams) -> Result<CaptureInfo> {
    Ok(CaptureInfo::of(call, &*call.record(params.plan())?))
}

pub fn stop_recording(call: &Call, params: CaptureParams) -> Result<CaptureInfo> {
    let open = call.capture(params.capture)?;
    open.stop_recording();
    Ok(CaptureInfo::of(call, &open))
}

#[derive(Deserialize, TS)]
pub struct VerifyParams {
    device: String,
}

pub fn verify(call: &Call, params: VerifyParams) -> Result<Verification> {
    let plan = Plan { device: Some(params.device), ..Plan::default() };
    Ok(verify_device(plan, &call.catalog())?.0)
}

/// The chip behind a device's id, if it is of the set's platform.
pub fn device_named(id: &str, set: &MetricSet) -> Option<Device> {
    match id.strip_prefix("sim:") {
        Some(platform) => {
            (platform == set.platform.name).then(|| oascope_sim::device(set.platform))
        }
        None => chip_of(&Adapter::named(id).ok()?, set),
    }
}

/// This machine's first GPU of the set's platform.
pub fn attached_device(set: &MetricSet) -> Option<Device> {
    Adapter::all().iter().find_map(|adapter| chip_of(adapter, set))
}

fn chip_of(adapter: &Adapter, set: &MetricSet) -> Option<Device> {
    let gpu = Gpu::open(adapter, None).ok().filter(|gpu| gpu.platform() == set.platform)?;
    gpu.device_for(set).ok()
}
