//! Which counters a chart shows.

use oascope_analysis::Presentation;
use oascope_capture::{Capture, CounterInfo};

use super::axis::Measure;
use crate::error::{ExportError, Result};

pub(crate) const MAX_COUNTERS: usize = 64;

/// The counters of each track. Those of one track have the same unit.
pub(crate) fn resolve(capture: &Capture, asked: &[Vec<String>]) -> Result<Vec<Vec<CounterInfo>>> {
    let count: usize = asked.iter().map(Vec::len).sum();
    if count > MAX_COUNTERS {
        return Err(ExportError::unsuitable(
            format!("a chart holds up to {MAX_COUNTERS} counters, not {count}"),
            "Choose fewer.",
        ));
    }
    let select = |names: &Vec<String>| Ok(capture.select(names)?.counters().to_vec());
    let tracks: Vec<_> = match count {
        0 => Presentation::of(capture.counters())
            .usual_tracks
            .into_iter()
            .map(|track| track.counters)
            .collect(),
        _ => asked.iter().filter(|names| !names.is_empty()).cloned().collect(),
    };
    let tracks: Vec<_> = tracks.iter().map(select).collect::<Result<_>>()?;
    let alike =
        tracks.iter().flat_map(|track| track.chunk_by(|a, b| Measure::of(a) == Measure::of(b)));
    Ok(alike.map(<[_]>::to_vec).collect())
}
