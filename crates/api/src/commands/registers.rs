//! A set's register writes, what is known about each, and how two sets differ.

use std::io::Write;
use std::sync::Arc;

use oascope_device::{Driver, accepts_register};
use oascope_metrics::{
    BitField, Device, MetricSet, Platform, Register, RegisterBlock, RegisterPair, RegisterType,
};
use oascope_workspace::write_file;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::catalogue::device_values;
use crate::call::Call;
use crate::captures::CaptureId;
use crate::error::{OnFile, Result};
use crate::files::FileId;

#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct RegisterSource {
    platform: String,
    set: String,
    /// Takes the set and the device from this capture, rather than from the catalogue and the attached GPU.
    capture: Option<CaptureId>,
}

#[derive(Serialize, TS)]
pub struct RegisterList {
    platform: &'static str,
    set: String,
    /// In programming order.
    writes: Vec<RegisterWrite>,
    /// Those that the device does not get included.
    blocks: Vec<BlockChoice>,
    drivers: Vec<DriverTally>,
    /// Why the device cannot record the set.
    problem: Option<String>,
}

#[derive(Serialize, TS)]
pub struct RegisterWrite {
    #[serde(rename = "type")]
    kind: RegisterType,
    address: u32,
    value: u32,
    /// Null where the kernel's sources give none.
    name: Option<String>,
    fields: Vec<BitField>,
    drivers: Vec<DriverVerdict>,
}

#[derive(Serialize, TS)]
pub struct DriverVerdict {
    driver: Driver,
    accepts: bool,
}

#[derive(Serialize, TS)]
pub struct DriverTally {
    driver: Driver,
    refused: usize,
}

#[derive(Serialize, TS)]
pub struct BlockChoice {
    #[serde(rename = "type")]
    kind: RegisterType,
    writes: usize,
    used: bool,
    /// Null for a block that every device gets.
    reason: Option<String>,
}

pub fn registers(call: &Call, source: RegisterSource) -> Result<RegisterList> {
    let (set, device) = source.resolve(call)?;
    let (used, problem) = match set.blocks_for(device.as_ref()) {
        Ok(used) => (used, None),
        Err(error) => (Vec::new(), Some(error.to_string())),
    };
    let writes: Vec<_> =
        used.iter().flat_map(|&block| &set.register_blocks[block].registers).collect();
    let drivers = Driver::for_platform(set.platform).iter();
    let accepts = |driver, write: &Register| {
        accepts_register(driver, set.platform, write.kind, write.address)
    };

    let describe = |write: &&Register| RegisterWrite {
        kind: write.kind,
        address: write.address,
        value: write.value,
        name: write.name(set.platform),
        fields: write.fields(set.platform),
        drivers: drivers
            .clone()
            .map(|&driver| DriverVerdict { driver, accepts: accepts(driver, write) })
            .collect(),
    };
    let tally = |&driver| DriverTally {
        driver,
        refused: writes.iter().filter(|write| !accepts(driver, write)).count(),
    };
    let choice = |(index, block): (usize, &RegisterBlock)| {
        let used = used.contains(&index);
        let reason = reason(block, used, device.as_ref());
        BlockChoice { kind: block.kind, writes: block.registers.len(), used, reason }
    };
    Ok(RegisterList {
        platform: set.platform.name,
        set: set.symbol.clone(),
        writes: writes.iter().map(describe).collect(),
        blocks: set.register_blocks.iter().enumerate().map(choice).collect(),
        drivers: drivers.clone().map(tally).collect(),
        problem,
    })
}

impl RegisterSource {
    fn resolve(&self, call: &Call) -> Result<(Arc<MetricSet>, Option<Device>)> {
        if let Some(capture) = self.capture {
            let open = call.capture(capture)?;
            let capture = open.read();
            if let Some(set) = capture.info().sets.iter().find(|set| set.symbol == self.set) {
                return Ok((set.clone(), capture.info().device.clone()));
            }
        }
        let set = call.catalog().load(Platform::named(&self.platform)?, &self.set)?;
        let device = super::recording::attached_device(&set);
        Ok((set, device))
    }
}

fn reason(block: &RegisterBlock, used: bool, device: Option<&Device>) -> Option<String> {
    let rule = block.availability.as_ref()?;
    let needs = format!("For chips where {}", rule.expression.to_infix());
    let outranked = if used { "" } else { " Another block takes priority." };
    let Some(device) = device else {
        return Some(format!("{needs}. No such GPU is attached.{outranked}"));
    };
    let outranked = if rule.holds(device) == Some(false) { "" } else { outranked };
    Some(format!("{needs}. This one has {}.{outranked}", device_values(rule, device)))
}

#[derive(Deserialize, TS)]
pub struct RegisterDiffParams {
    left: RegisterSource,
    right: RegisterSource,
}

#[derive(Serialize, TS)]
pub struct RegisterDiff {
    left: RegisterList,
    right: RegisterList,
    pairs: Vec<RegisterPair>,
}

pub fn diff_registers(call: &Call, params: RegisterDiffParams) -> Result<RegisterDiff> {
    let (left, right) = (registers(call, params.left)?, registers(call, params.right)?);
    let plain = |list: &RegisterList| -> Vec<_> {
        list.writes
            .iter()
            .map(|&RegisterWrite { kind, address, value, .. }| Register { kind, address, value })
            .collect()
    };
    Ok(RegisterDiff {
        pairs: oascope_metrics::diff_registers(&plain(&left), &plain(&right)),
        left,
        right,
    })
}

#[derive(Deserialize, TS)]
pub struct ExportRegistersParams {
    source: RegisterSource,
    file: FileId,
}

/// Writes JSON if the file's name ends in `.json`, and otherwise CSV.
pub fn export_registers(call: &Call, params: ExportRegistersParams) -> Result<()> {
    #[derive(Serialize)]
    struct Line {
        #[serde(rename = "type")]
        kind: RegisterType,
        address: String,
        value: String,
        name: Option<String>,
    }
    let line = |RegisterWrite { kind, address, value, name, .. }| Line {
        kind,
        address: format!("{address:#010X}"),
        value: format!("{value:#010X}"),
        name,
    };
    let lines: Vec<_> = registers(call, params.source)?.writes.into_iter().map(line).collect();
    let path = call.destination(params.file)?;
    let bytes = if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
    {
        serde_json::to_vec_pretty(&lines)?
    } else {
        let mut table = csv::Writer::from_writer(Vec::new());
        lines.iter().try_for_each(|line| table.serialize(line))?;
        table.into_inner()?
    };
    write_file(&path, &[], |file| file.write_all(&bytes).on_file("write", &path))
}
