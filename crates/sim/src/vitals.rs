//! Power and heat, which follow the load at once.

use crate::part::Capacity;
use crate::quantity::Quantity::*;
use crate::scene::Draw;

const IDLE_WATTS: f64 = 0.6;
const WATTS_AN_EU: f64 = 0.28;
const MEMORY_USED_BYTES: f64 = 1.5e9;
/// At rest, and how much full power adds.
const CELSIUS: [f64; 2] = [38.0, 42.0];
const OVERHEATED_CELSIUS: [f64; 2] = [93.0, 9.0];

/// What a GPU's sensors would tell of a stretch of time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vitals {
    pub watts: f64,
    pub limit_watts: f64,
    pub celsius: f64,
    pub actual_hz: f64,
    pub requested_hz: f64,
    /// Heat is the only reason.
    pub throttled_percent: f64,
    pub memory_used_bytes: f64,
}

/// Each quantity times the ticks for which it held.
#[derive(Default)]
pub(crate) struct VitalSums {
    ticks: f64,
    /// From 0 at rest to 1 at the limit.
    power: f64,
    frequency: f64,
    requested_frequency: f64,
    throttled: f64,
}

impl VitalSums {
    pub fn add(&mut self, Draw { load, frequency, requested_frequency, .. }: &Draw, ticks: u64) {
        let ticks = ticks as f64;
        let shading =
            load[VertexShading] + load[PixelShading] + load[ComputeShading] + load[AsyncShading];
        let activity =
            0.3 * load[Busy] + 0.5 * shading + 0.2 * (load[MemoryReads] + load[MemoryWrites]);
        self.ticks += ticks;
        // The voltage rises with the frequency, so power grows faster than either.
        self.power += ticks * activity * (0.15 + 0.85 * frequency * frequency);
        self.frequency += ticks * frequency;
        self.requested_frequency += ticks * requested_frequency;
        self.throttled += if frequency < requested_frequency { ticks } else { 0.0 };
    }

    /// `None` if no time has passed.
    pub fn means(&self, capacity: &Capacity, overheats: bool) -> Option<Vitals> {
        let hz =
            |sum: f64| capacity.min_hz + (capacity.max_hz - capacity.min_hz) * sum / self.ticks;
        let (power, working_watts) = (self.power / self.ticks, WATTS_AN_EU * capacity.eus);
        let [rest, rise] = if overheats { OVERHEATED_CELSIUS } else { CELSIUS };
        (self.ticks > 0.0).then(|| Vitals {
            watts: IDLE_WATTS + working_watts * power,
            limit_watts: (IDLE_WATTS + working_watts).ceil(),
            celsius: rest + rise * power,
            actual_hz: hz(self.frequency),
            requested_hz: hz(self.requested_frequency),
            throttled_percent: 100.0 * (self.throttled / self.ticks),
            memory_used_bytes: MEMORY_USED_BYTES,
        })
    }
}
