//! Moves a trace's zones onto a recording's time, by the clock that each tool really uses.

use std::collections::HashMap;

use super::repeats::remove_repeats;
use super::trace::{Tool, Trace};
use crate::counters::oa::Recording;
use crate::error::{CaptureError, Result};
use crate::format::{ClockAnchor, Provenance};
use crate::info::{Info, Warning};
use crate::zones::{StoredZone, ZoneLabel, Zones};

/// Adds the zones that ran on the recording's GPU during it. Tells of those that it had already.
pub fn align(
    trace: &Trace,
    recording: &Recording,
    info: &Info,
    zones: &mut Zones,
) -> Result<Option<Warning>> {
    let refusal = |problem: &str| CaptureError::UnalignedTrace {
        path: trace.path.clone(),
        problem: problem.into(),
    };
    let made = &recording.header().provenance;
    let anchors = made.anchor.into_iter().chain(recording.anchors()?);
    let points: Vec<[i128; 2]> = anchors
        .filter_map(|anchor| Some([reading(trace.tool, &anchor, made)?, anchor.cpu_ns.into()]))
        .collect();
    if !trace.has_clock {
        return Err(refusal("it does not say where its times count from"));
    } else if points.is_empty() {
        return Err(refusal("the capture has no reading of the clock that it uses"));
    }
    let has_one_gpu = trace.devices().len() == 1;
    let is_recorded = |device: &str| match (pci_address(device), &made.pci_address) {
        (Some(its), Some(ours)) => Some(its == *ours),
        _ => has_one_gpu.then_some(true),
    };
    let time_ns =
        |ns: i64| recording.clock().time_ns(interpolate(&points, ns.into()).try_into().ok()?);

    let mut kept = Vec::new();
    for (_, device) in &trace.labels {
        kept.push(is_recorded(device).ok_or_else(|| {
            refusal("it holds several GPUs, and does not say which was recorded")
        })?);
    }
    if !kept.contains(&true) {
        return Err(refusal("its kernels ran on another GPU"));
    }
    let placed =
        trace.zones.iter().filter(|zone| kept[zone.1 as usize]).filter_map(|(ns, label)| {
            let zone = StoredZone::from_signed(time_ns(ns.start)?..time_ns(ns.end)?, *label)?;
            (zone.start_ns < info.duration_ns).then_some(zone)
        });
    let mut placed: Vec<StoredZone> = placed.collect();
    if placed.is_empty() {
        return Err(refusal("none of its kernels ran during the capture"));
    }
    let labels = with_known_processes(trace, zones);
    let repeats = remove_repeats(&mut placed, &labels, zones);
    let first_label = zones.labels().len() as u32;
    for label in labels {
        zones.add_label(label);
    }
    placed.iter_mut().for_each(|zone| zone.label += first_label);
    zones.extend(placed);
    let name = trace.path.file_name().unwrap_or_default().display();
    let told = format!("the capture has {repeats} of the zones of {name} already. They count once");
    Ok((repeats > 0).then(|| Warning::new("repeated-zones", told)))
}

/// A tracer may have another name for a process, which would make two of it.
fn with_known_processes(trace: &Trace, zones: &Zones) -> Vec<ZoneLabel> {
    let known = zones.labels().iter().filter_map(|label| label.process.as_ref());
    let known: HashMap<_, _> = known.map(|process| (process.pid, process)).collect();
    let labels = trace.labels.iter().map(|(label, _)| {
        let process = label.process.as_ref().map(|new| *known.get(&new.pid).unwrap_or(&new));
        ZoneLabel { process: process.cloned(), ..label.clone() }
    });
    labels.collect()
}

/// What the tool's clock read at an anchor.
fn reading(tool: Tool, anchor: &ClockAnchor, made: &Provenance) -> Option<i128> {
    let or_the_captures = |ns: Option<u64>, clock: &str| {
        ns.or((made.cpu_clock.as_deref() == Some(clock)).then_some(anchor.cpu_ns)).map(i128::from)
    };
    match tool {
        Tool::PyTorch => Some(anchor.unix_ns.into()),
        Tool::Intercept => or_the_captures(anchor.monotonic_ns, "mono"),
        // It looks like Unix time, but is the raw clock counted from the date of boot.
        Tool::Unitrace => Some(
            or_the_captures(anchor.monotonic_raw_ns, "mono_raw")? + i128::from(anchor.unix_ns)
                - i128::from(anchor.boot_ns),
        ),
    }
}

/// Between two points along their line, and beyond the ends at the same offset.
fn interpolate(points: &[[i128; 2]], x: i128) -> i128 {
    let after = points.partition_point(|point| point[0] <= x);
    let [x0, y0] = points[after.saturating_sub(1)];
    let along = points.get(after).filter(|next| after > 0 && next[0] > x0);
    y0 + along
        .and_then(|[x1, y1]| Some((x - x0).checked_mul(y1 - y0)? / (x1 - x0)))
        .unwrap_or(x - x0)
}

/// From unitrace's title of a device, which has `0:1e:0:0` for `0000:1e:00.0`.
fn pci_address(device: &str) -> Option<String> {
    let word = device.rsplit_once(']')?.1.split_whitespace().next()?;
    let parts: Vec<u32> =
        word.split(':').map(|part| u32::from_str_radix(part, 16).ok()).collect::<Option<_>>()?;
    let [domain, bus, slot, function] = parts.try_into().ok()?;
    Some(format!("{domain:04x}:{bus:02x}:{slot:02x}.{function:x}"))
}
