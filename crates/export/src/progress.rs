use std::ops::Range;

use oascope_capture::{Capture, Window};

use crate::error::{ExportError, Result};

/// Hears how far an export has come, from 0 to 1, and cancels it by answering false.
#[derive(Clone, Copy, Default)]
pub struct Meter<'a>(Option<&'a (dyn Fn(f64) -> bool + Sync)>);

impl<'a> Meter<'a> {
    pub fn new(listener: &'a (dyn Fn(f64) -> bool + Sync)) -> Self {
        Self(Some(listener))
    }

    pub(crate) fn is_heard(self) -> bool {
        self.0.is_some()
    }

    pub(crate) fn report(self, fraction: f64) -> Result<()> {
        match self.0 {
            Some(listener) if !listener(fraction.clamp(0.0, 1.0)) => Err(ExportError::Cancelled),
            _ => Ok(()),
        }
    }

    /// For work that moves through `range` in order of time.
    pub(crate) fn reached(self, time_ns: u64, range: &Range<u64>) -> Result<()> {
        let length_ns = range.end.saturating_sub(range.start).max(1);
        self.report(time_ns.saturating_sub(range.start) as f64 / length_ns as f64)
    }
}

/// The part of `window` that the capture covers.
pub(crate) fn covered(capture: &Capture, window: &Window) -> Range<u64> {
    window.from_ns..window.to_ns.unwrap_or(u64::MAX).min(capture.info().duration_ns)
}
