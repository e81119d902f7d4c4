//! Which counters a chart shows.

use oascope_capture::{Capture, CounterInfo};
use oascope_metrics::Kind;

use super::axis::Measure;
use crate::error::{ExportError, Result};

pub(crate) const MAX_COUNTERS: usize = 64;
const USUAL_TRACK_COUNT: usize = 6;

/// From the top of the pipeline down to memory, under every generation's names. Those of one line share a track.
const USUAL_TRACKS: [&str; 6] = [
    "GPU_BUSY GpuBusy GPUBusy GPU_UTIL",
    "XVE_ACTIVE XveActive EuActive VALUBusy XVE_STALL XveStall EuStall",
    "XVE_THREADS_OCCUPANCY_ALL XveThreadOccupancy EuThreadOccupancy OccupancyPercent",
    "GPU_MEMORY_BYTE_READ GtiReadThroughput FETCH_SIZE GPU_MEMORY_BYTE_WRITE GtiWriteThroughput WRITE_SIZE",
    "PIXEL_WRITE SamplesWritten",
    "AvgGpuCoreFrequency AvgGpuCoreFrequencyMHz",
];

/// The counters of each track. Those of one track have the same unit.
pub(crate) fn resolve(capture: &Capture, asked: &[Vec<String>]) -> Result<Vec<Vec<CounterInfo>>> {
    let count: usize = asked.iter().map(Vec::len).sum();
    if count > MAX_COUNTERS {
        return Err(ExportError::Unsuitable(format!(
            "a chart holds up to {MAX_COUNTERS} counters, not {count}; choose fewer"
        )));
    }
    let select = |names: &Vec<String>| Ok(capture.select(names)?.counters().to_vec());
    let tracks = match count {
        0 => usual(capture)?,
        _ => asked.iter().filter(|names| !names.is_empty()).map(select).collect::<Result<_>>()?,
    };
    let alike =
        tracks.iter().flat_map(|track| track.chunk_by(|a, b| Measure::of(a) == Measure::of(b)));
    Ok(alike.map(<[_]>::to_vec).collect())
}

fn usual(capture: &Capture) -> Result<Vec<Vec<CounterInfo>>> {
    let selection = capture.select(&[] as &[&str])?;
    let mut rest: Vec<_> = selection
        .counters()
        .iter()
        .filter(|c| c.unavailable.is_none() && !c.describes_row)
        .collect();
    let mut take =
        |symbol| Some(rest.remove(rest.iter().position(|c| c.symbol == symbol)?).clone());
    let mut tracks: Vec<Vec<_>> = USUAL_TRACKS
        .iter()
        .map(|symbols| symbols.split(' ').filter_map(&mut take).collect())
        .collect();
    tracks.retain(|track| !track.is_empty());
    // Clocks only restate the passing of time, and a percentage reads more easily than a count.
    rest.sort_by_key(|c| {
        (c.kind == Kind::Duration || c.symbol == "GpuCoreClocks", !c.unit.is_percent())
    });
    let more = rest.into_iter().take(USUAL_TRACK_COUNT - tracks.len());
    tracks.extend(more.map(|counter| vec![counter.clone()]));
    Ok(tracks)
}
