//! Turns a queue's ticks into the capture's time.

use super::api::{CalibratedTimestamp, Driver, Head, kind, succeeded};
use crate::process::Recorder;

/// Clocks that differ by 100 ppm part by 1 µs in this time.
const CALIBRATE_EVERY_NS: u64 = 10_000_000;
/// A reading that took longer was probably interrupted, and is tried again.
const GOOD_DEVIATION_NS: u64 = 5_000;
const MAX_READINGS: usize = 3;

#[derive(Clone, Copy)]
pub struct Clock {
    ns_per_tick: f64,
    valid_bits: u32,
    /// One moment in ticks, and on the capture's clock.
    pair: Option<(u64, u64)>,
}

impl Clock {
    pub fn new(ns_per_tick: f32, valid_bits: u32) -> Clock {
        Clock { ns_per_tick: ns_per_tick.into(), valid_bits: valid_bits.clamp(1, 64), pair: None }
    }

    pub fn calibrate(&mut self, driver: &Driver, recorder: &Recorder) {
        if self.pair.is_some_and(|(_, ns)| recorder.now_ns().abs_diff(ns) < CALIBRATE_EVERY_NS) {
            return;
        }
        let head = Head::new(kind::CALIBRATED_TIMESTAMP);
        let device_and_monotonic = [0, 1].map(|domain| CalibratedTimestamp { head, domain });
        let mut best: Option<(u64, [u64; 2])> = None;
        for _ in 0..MAX_READINGS {
            let (mut times, mut deviation_ns) = ([0; 2], 0);
            let read = driver.calls.GetCalibratedTimestampsEXT;
            // SAFETY: the device was made with the extension, and there is room for two times.
            let status = unsafe {
                read(driver.device, 2, &device_and_monotonic, &mut times, &mut deviation_ns)
            };
            best = best.into_iter().chain(succeeded(status).map(|()| (deviation_ns, times))).min();
            if deviation_ns <= GOOD_DEVIATION_NS {
                break;
            }
        }
        self.pair = best.map(|(_, [ticks, ns])| (ticks, recorder.on_our_clock(ns)));
    }

    /// Only the distance from the pair is scaled, since the period is a mere `f32` and the ticks wrap.
    pub fn ns(&self, ticks: u64) -> Option<u64> {
        let ((pair_ticks, pair_ns), unused_bits) = (self.pair?, 64 - self.valid_bits);
        let distance = ((ticks.wrapping_sub(pair_ticks) << unused_bits) as i64) >> unused_bits;
        pair_ns.checked_add_signed((distance as f64 * self.ns_per_tick).round() as i64)
    }
}
