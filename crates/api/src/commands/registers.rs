//! A set's register writes, what is known about each, and how two sets differ.

use std::sync::Arc;

use oascope_device::{Driver, accepts_register};
use oascope_export::{Programmed, SetDiff};
use oascope_metrics::{
    BitField, Counter, CounterPair, Device, MetricSet, Platform, Register, RegisterBlock,
    RegisterPair, RegisterType,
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
    counters: Vec<WiredCounter>,
    /// Whether this platform's writes can be tied to slots and counters.
    is_wired: bool,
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
    slots: Vec<String>,
    /// Positions in the list's counters.
    counters: Vec<usize>,
}

#[derive(Serialize, TS)]
pub struct WiredCounter {
    symbol: String,
    name: String,
    /// In infix.
    equation: String,
    slots: Vec<String>,
    /// Positions in the list's writes.
    writes: Vec<usize>,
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
    Ok(source.resolve(call)?.list())
}

/// A set, and the device that chooses among its blocks.
struct Resolved {
    set: Arc<MetricSet>,
    device: Option<Device>,
}

impl Resolved {
    /// A set that the device cannot record has no writes.
    fn programmed(&self) -> Programmed<'_> {
        Programmed::new(&self.set, self.set.registers(self.device.as_ref()).unwrap_or_default())
    }

    fn list(&self) -> RegisterList {
        let (set, device, programmed) = (&self.set, self.device.as_ref(), self.programmed());
        let Programmed { writes, wiring, .. } = &programmed;
        let (used, problem) = match set.blocks_for(device) {
            Ok(used) => (used, None),
            Err(error) => (Vec::new(), Some(error.to_string())),
        };
        let drivers = Driver::for_platform(set.platform).iter();
        let accepts = |driver, write: &Register| {
            accepts_register(driver, set.platform, write.kind, write.address)
        };

        let write = |(at, write): (usize, &Register)| RegisterWrite {
            kind: write.kind,
            address: write.address,
            value: write.value,
            name: write.name(set.platform),
            fields: write.fields(set.platform),
            drivers: drivers
                .clone()
                .map(|&driver| DriverVerdict { driver, accepts: accepts(driver, write) })
                .collect(),
            slots: programmed.slots_of_write(at),
            counters: wiring.counters_of_write(at).collect(),
        };
        let counter = |(at, counter): (usize, &Counter)| WiredCounter {
            symbol: counter.symbol.clone(),
            name: counter.name.clone(),
            equation: counter.expression.to_infix(),
            slots: programmed.slots_of_counter(at),
            writes: wiring.writes_of_counter(at).collect(),
        };
        let tally = |&driver| DriverTally {
            driver,
            refused: writes.iter().filter(|write| !accepts(driver, write)).count(),
        };
        let choice = |(index, block): (usize, &RegisterBlock)| {
            let used = used.contains(&index);
            let reason = reason(block, used, device);
            BlockChoice { kind: block.kind, writes: block.registers.len(), used, reason }
        };
        RegisterList {
            platform: set.platform.name,
            set: set.symbol.clone(),
            writes: writes.iter().enumerate().map(write).collect(),
            counters: set.counters.iter().enumerate().map(counter).collect(),
            is_wired: wiring.is_known(),
            blocks: set.register_blocks.iter().enumerate().map(choice).collect(),
            drivers: drivers.clone().map(tally).collect(),
            problem,
        }
    }
}

impl RegisterSource {
    fn resolve(&self, call: &Call) -> Result<Resolved> {
        if let Some(capture) = self.capture {
            let open = call.capture(capture)?;
            let capture = open.read();
            if let Some(set) = capture.info().sets.iter().find(|set| set.symbol == self.set) {
                return Ok(Resolved { set: set.clone(), device: capture.info().device.clone() });
            }
        }
        let set = call.catalog().load(Platform::named(&self.platform)?, &self.set)?;
        let device = super::recording::attached_device(&set);
        Ok(Resolved { set, device })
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
    counter_pairs: Vec<CounterPair>,
    /// How many of the writes that differ have no known slot.
    untraced_writes: usize,
}

pub fn diff_registers(call: &Call, params: RegisterDiffParams) -> Result<RegisterDiff> {
    let (left, right) = (params.left.resolve(call)?, params.right.resolve(call)?);
    let sides = [left.programmed(), right.programmed()];
    let diff = SetDiff::new(&sides[0], &sides[1]);
    Ok(RegisterDiff {
        left: left.list(),
        right: right.list(),
        untraced_writes: diff.untraced_writes(),
        pairs: diff.writes,
        counter_pairs: diff.counters,
    })
}

#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct ExportRegistersParams {
    source: RegisterSource,
    /// Gives the differences from `source` to this.
    versus: Option<RegisterSource>,
    /// Gives a row for each counter, and not for each write.
    by_counter: Option<bool>,
    file: FileId,
}

/// Writes JSON if the file's name ends in `.json`, and otherwise CSV.
pub fn export_registers(call: &Call, params: ExportRegistersParams) -> Result<()> {
    let source = params.source.resolve(call)?;
    let versus = params.versus.map(|versus| versus.resolve(call)).transpose()?;
    let (left, right) = (source.programmed(), versus.as_ref().map(Resolved::programmed));
    let rows = match (&right, params.by_counter.unwrap_or_default()) {
        (None, false) => left.write_rows(),
        (None, true) => left.counter_rows(),
        (Some(right), false) => SetDiff::new(&left, right).write_rows(),
        (Some(right), true) => SetDiff::new(&left, right).counter_rows(),
    };
    let path = call.destination(params.file)?;
    let is_json = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
    write_file(&path, &[], |file| {
        let written = if is_json { rows.write_json(file) } else { rows.write_csv(file) };
        written.on_file("write", &path)
    })
}
