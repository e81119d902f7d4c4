//! What a format cannot carry, and the user should hear of.

use oascope_capture::{Capture, Window};
use oascope_metrics::Generation;

use crate::error::Result;

/// A start, an end and a length are each cut to whole nanoseconds.
const ROUNDING_NS: u64 = 2;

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
