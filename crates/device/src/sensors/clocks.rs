//! Each GT's frequency, and how much of the time it is awake.

use std::path::Path;

use oascope_metrics::Generation;

use super::reading::{Readings, Sensor};
use super::rest::{Gt, MAX_AWAKE_PERCENT_AT_REST};
use crate::adapter::read_number;

const NOT_SHOWN: &str =
    "the driver shows no frequency here. A virtual function has none: record on its host";
const ASLEEP: &str = "this part of the GPU was asleep whenever it was read, and then has no frequency. Give it some work";

pub struct Clocks {
    gts: Vec<Gt>,
    /// From Gen12 on, a GT that sleeps gives an actual frequency of 0. Before, it is woken to answer.
    asking_wakes: bool,
}

impl Clocks {
    pub(super) fn new(gts: Vec<Gt>, generation: Option<Generation>) -> Clocks {
        Clocks { gts, asking_wakes: generation.is_some_and(|it| it < Generation::Gen12) }
    }

    pub fn forget(&mut self) {
        self.gts.iter_mut().for_each(Gt::forget);
    }

    pub fn read(&mut self, elapsed_ns: u64, readings: &mut Readings) {
        if self.gts.is_empty() {
            readings.add(Sensor::ActualFrequency(0), Err(NOT_SHOWN));
        }
        for (number, gt) in self.gts.iter_mut().enumerate() {
            let awake = gt.awake_percent(elapsed_ns);
            readings.values.extend(awake.map(|percent| (Sensor::Awake(number), percent)));
            // The first round only sets the marks that the next is measured from.
            if elapsed_ns == 0 {
                continue;
            }
            let rests = awake.is_some_and(|percent| percent <= MAX_AWAKE_PERCENT_AT_REST);
            let actual =
                if rests && self.asking_wakes { Err(ASLEEP) } else { hertz(&gt.actual_mhz) };
            readings.add(Sensor::ActualFrequency(number), actual);
            // Asking for this one wakes any GT.
            let requested = actual.and_then(|_| hertz(&gt.requested_mhz));
            readings.add(Sensor::RequestedFrequency(number), requested);
        }
    }
}

fn hertz(path: &Path) -> Result<f64, &'static str> {
    match read_number(path).ok_or(NOT_SHOWN)? {
        0 => Err(ASLEEP),
        mhz => Ok(mhz as f64 * 1e6),
    }
}
