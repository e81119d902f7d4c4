//! What a format cannot carry, and the user should hear of.

use oascope_capture::{Capture, Grouping, Selection, Window};
use oascope_metrics::{Generation, listing};

use crate::error::Result;

const MAX_NAMED_COLUMNS: usize = 8;
/// A start, an end and a length are each cut to whole nanoseconds.
const ROUNDING_NS: u64 = 2;

pub(crate) fn of_csv(
    capture: &Capture,
    selection: &Selection,
    window: &Window,
    grouping: Grouping,
) -> Result<Vec<String>> {
    let info = capture.info();
    let has = |symbol: &str| selection.counters().iter().any(|counter| counter.symbol == symbol);
    // The ends of a single row tell the unit of its length.
    let is_told = |symbol: &str| symbol == "GpuTime" && matches!(grouping, Grouping::Report);
    let needing_units = info.table.iter().flat_map(|table| &table.needing_units);
    let headings: Vec<String> = needing_units
        .filter(|(symbol, _)| has(symbol) && !is_told(symbol))
        .map(|(symbol, unit)| format!("{symbol}[{unit}]"))
        .collect();
    let units = listing(headings.iter().map(String::as_str), MAX_NAMED_COLUMNS).map(|headings| {
        format!("CSV has no units. Before oascope reads this file, write these in its header: {headings}")
    });
    let spans_gaps = !matches!(grouping, Grouping::Report | Grouping::Span)
        && !has("GpuTime")
        && unmeasured_ns(capture, window)? > 0;
    let gaps = spans_gaps.then(|| {
        "rows may reach over time that they did not measure, which only GpuTime would show; add it to the counters"
            .to_owned()
    });
    Ok(units.into_iter().chain(gaps).collect())
}

pub(crate) fn of_igt_recording(capture: &Capture, window: &Window) -> Result<Vec<String>> {
    let info = capture.info();
    // As in a capture that was itself cut by context.
    let lacks_contexts =
        capture.gaps(&Window::default()).is_empty() && unmeasured_ns(capture, window)? > 0;
    let names_only_switches =
        info.device.as_ref().is_some_and(|device| device.platform.generation >= Generation::XeHp);
    let notes = [
        (info.simulated, "IGT's programs will not show that this data is simulated"),
        (
            window.is_filtered() || lacks_contexts,
            "an IGT recording shows the time of other work as lost data; .oascope does not",
        ),
        (
            names_only_switches && window.from_ns > 0,
            "up to the first switch, an IGT recording of this GPU does not name the context; .oascope does",
        ),
    ];
    Ok(notes.into_iter().filter(|(holds, _)| *holds).map(|(_, note)| note.to_owned()).collect())
}

/// Lost data, other contexts and pauses between the window's first interval and its last.
fn unmeasured_ns(capture: &Capture, window: &Window) -> Result<u64> {
    let total = capture.total(&capture.select_measured(), window, false)?;
    Ok(total
        .map_or(0, |row| (row.end_ns - row.start_ns).saturating_sub(row.measured_ns + ROUNDING_NS)))
}
