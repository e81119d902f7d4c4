//! Places one queue's commands on the capture's clock.
//!
//! OpenCL has no portable way to read both clocks at once. But each command was queued at a device time that it tells,
//! and during a call that we timed, so each launch bounds the offset between the clocks from both sides.

use std::ops::Range;

/// How fast the best lower bound is trusted less: 1 in 20,000 is 50 ppm.
const DRIFT_DIVISOR: u64 = 20_000;
const MAX_LANES: usize = 8;

#[derive(Default)]
pub struct Timeline {
    /// What to add to a device time, and when that was found.
    offset: Option<(i64, u64)>,
    /// When each lane's last command ended, on the device's clock and on ours.
    lanes: Vec<(u64, u64)>,
}

impl Timeline {
    /// Gives a lane too: commands that overlap get different ones, so that they do not pass for nested.
    pub fn place(
        &mut self,
        call_ns: Range<u64>,
        queued: u64,
        ran: Range<u64>,
    ) -> (usize, Range<u64>) {
        let [least, most] = [call_ns.start, call_ns.end].map(|ns| ns.wrapping_sub(queued) as i64);
        let known = self.offset.map_or(least, |(offset, at_ns)| {
            offset.saturating_sub_unsigned(call_ns.start.abs_diff(at_ns) / DRIFT_DIVISOR)
        });
        // A bound that is too high tells of a clock that has jumped or wrapped.
        let offset = if known > most { least } else { known.max(least) };
        self.offset = Some((offset, call_ns.start));

        let start_ns = ran.start.wrapping_add_signed(offset);
        let is_free = |&(device_ns, ns): &(u64, u64)| device_ns <= ran.start || ns <= start_ns;
        let (lane, start_ns) = match self.lanes.iter().position(is_free) {
            Some(lane) => (lane, start_ns.max(self.lanes[lane].1)),
            None => (self.lanes.len().min(MAX_LANES - 1), start_ns),
        };
        let end_ns = start_ns.saturating_add(ran.end - ran.start);
        self.lanes.resize(self.lanes.len().max(lane + 1), (0, 0));
        self.lanes[lane] = (ran.end, end_ns);
        (lane, start_ns..end_ns)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_launch_keeps_the_offset_of_a_quick_one_until_the_clock_wraps() {
        let mut timeline = Timeline::default();
        assert_eq!(timeline.place(1000..1100, 9000, 9200..9300), (0, 1200..1300));
        assert_eq!(timeline.place(2000..8000, 15_000, 16_000..16_500), (0, 8000..8500));
        assert_eq!(timeline.place(9000..9100, 50, 100..200), (0, 9050..9150));
    }

    #[test]
    fn commands_that_overlap_get_lanes_of_their_own() {
        let mut timeline = Timeline::default();
        let lanes =
            [100..900, 200..300, 300..400, 900..950].map(|ran| timeline.place(10..20, 10, ran).0);
        assert_eq!(lanes, [0, 1, 1, 0]);
    }
}
