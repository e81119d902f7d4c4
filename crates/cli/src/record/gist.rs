//! What a recording comes to, in three lines.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use oascope_analysis::{Analyzer, Settings, busiest_unit};
use oascope_capture::{Capture, IndexedExtremes, OpenOptions, Window};
use oascope_metrics::{Catalog, format_duration};

use crate::output::printable;

/// The score, the frame rate, the top kernel or the busiest unit; then the leading finding, and the command to go on with.
pub fn gist(path: &Path, catalog: &Catalog) -> Result<Vec<String>> {
    let options = OpenOptions {
        catalog: Some(Arc::new(catalog.clone())),
        indexed_extremes: IndexedExtremes::None,
        ..OpenOptions::default()
    };
    let (capture, all) = (Capture::open(path, &options)?, Window::default());
    let analyzer = Analyzer::new(&capture, &Settings::default())?;
    let analysis = analyzer.analyze(&all, catalog)?;
    let pace = match capture.frames(&all)?.first().map(|frames| frames.statistics()) {
        Some(frames) => {
            let hitches = analysis.hitch_causes.first().map_or("no hitches", |cause| &cause.text);
            let (fps, low_fps) = (frames.mean_fps, frames.low_1_percent_fps);
            Some(format!("{fps:.1} frames a second, 1 % low {low_fps:.1}; {hitches}"))
        }
        None => analyzer.work(&all, 1)?.names.pop().and_then(|top| {
            let (name, time) = (top.zones.short_name?, format_duration(top.zones.time_ns?));
            let calls = if top.zones.count == 1 { "call" } else { "calls" };
            Some(format!(
                "Most time in {}: {time} in {} {calls}",
                printable(&name),
                top.zones.count
            ))
        }),
    };
    let score = capture.info().ending.as_ref().and_then(|ending| ending.score);
    let busiest = || {
        let (name, share) = busiest_unit(&analysis.speed_of_light)?;
        Some(format!("Busiest unit: {name}, at {:.0} % of its peak", 100.0 * share))
    };
    let pace = score.map(|score| format!("Score: {}", score.value)).or(pace).or_else(busiest);
    let label = if capture.info().simulated { "SIMULATED: " } else { "" };
    // A relative path that starts with a dash would pass for an option.
    let dash = if path.to_string_lossy().starts_with('-') { "./" } else { "" };
    let path = format!("{dash}{}", path.display());
    let next = format!("Next: oascope analyze {}", printable(&shlex::try_quote(&path)?));
    Ok(pace.into_iter().chain([format!("{label}{}", analysis.verdict), next]).collect())
}
