//! Keeps the GPU's time in step with the CPU's across a reopened stream.
//!
//! A GPU's timestamp can start again after sleep, or run on while the CPU's clock stands still. Everything after such a
//! jump is shifted by a constant, so a gap is as long as the recording's CPU clock says. No interval changes its length.

use oascope_device::Correlation;
use oascope_metrics::{ReportFormat, TickRate};

/// Two running clocks part by less than this, plus one part in so many of the time that passes.
const MAX_JITTER_NS: u64 = 10_000_000;
const MAX_DRIFT: u64 = 1000;
/// Before Xe2 the timestamp of a correlation wraps at this width, which is no jump.
const MIN_CORRELATION_BITS: u32 = 36;

pub(crate) struct Splice {
    format: ReportFormat,
    report_hz: u64,
    correlation_hz: u64,
    /// In the ticks of a correlation.
    shift: i64,
}

impl Splice {
    pub fn new(format: ReportFormat, report_hz: u64, correlation_hz: u64) -> Self {
        Self { format, report_hz, correlation_hz: correlation_hz.max(1), shift: 0 }
    }

    /// How many ticks the GPU's clock lacks at `after`, if it has jumped. Both are as [`Splice::correlation`] gave them.
    pub fn jump(&self, before: Correlation, after: Correlation) -> Option<i64> {
        let rate = TickRate(self.correlation_hz);
        let passed = rate.ticks(after.cpu_ns.saturating_sub(before.cpu_ns));
        let behind = before.gpu_ticks.wrapping_add(passed).wrapping_sub(after.gpu_ticks) as i64;
        let unused_bits = 64 - MIN_CORRELATION_BITS;
        let but_for_wraps = behind << unused_bits >> unused_bits;
        let tolerance = rate.ticks(MAX_JITTER_NS) + passed / MAX_DRIFT;
        (but_for_wraps.unsigned_abs() > tolerance).then_some(behind)
    }

    /// Takes out any jump between two moments on either side of a gap.
    pub fn join(&mut self, before: Correlation, after: Correlation) {
        self.shift = self.shift.wrapping_add(self.jump(before, after).unwrap_or(0));
    }

    pub fn correlation(&self, raw: Correlation) -> Correlation {
        Correlation { gpu_ticks: raw.gpu_ticks.wrapping_add_signed(self.shift), ..raw }
    }

    pub fn shift_reports(&self, reports: &mut [u8]) {
        if self.shift == 0 {
            return;
        }
        let shift =
            i128::from(self.shift) * i128::from(self.report_hz) / i128::from(self.correlation_hz);
        let mask = self.format.timestamp_mask();
        let width = mask.count_ones() as usize / 8;
        for report in reports.chunks_exact_mut(self.format.size()) {
            let timestamp = self.format.header(report).timestamp.wrapping_add(shift as u64);
            report[self.format.timestamp_offset()..][..width]
                .copy_from_slice(&timestamp.to_le_bytes()[..width]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Where a report and a correlation land that were taken at `raw_ticks`, a second after one at `earlier_ticks`.
    fn spliced(format: ReportFormat, earlier_ticks: u64, raw_ticks: u64) -> [u64; 2] {
        let mut splice = Splice::new(format, 2_000_000, 1_000_000);
        let after = Correlation { cpu_ns: 1_000_000_000, gpu_ticks: raw_ticks };
        splice.join(Correlation { cpu_ns: 0, gpu_ticks: earlier_ticks }, after);
        let mut report = vec![0; format.size()];
        format.encode(0, 0, &[2 * raw_ticks, 77], &mut report);
        splice.shift_reports(&mut report);
        assert_eq!(format.decode(&report)[1], 77);
        [format.header(&report).timestamp, splice.correlation(after).gpu_ticks]
    }

    #[test]
    fn a_jump_in_either_direction_is_taken_out() {
        for format in ReportFormat::ALL {
            for raw_ticks in [5, 900_000_000_000] {
                assert_eq!(spliced(format, 7_000_000, raw_ticks), [16_000_000, 8_000_000]);
            }
        }
    }

    #[test]
    fn drift_and_a_wrap_leave_reports_as_they_are() {
        assert_eq!(spliced(ReportFormat::A24u40, 7_000_000, 8_000_100), [16_000_200, 8_000_100]);
        assert_eq!(spliced(ReportFormat::A24u40, (1 << 36) - 1, 999_999), [1_999_998, 999_999]);
    }
}
