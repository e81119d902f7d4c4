//! How far apart two reports may lie.
//!
//! A delta is taken modulo its counter's width. It is right as long as the counter advanced by less than its whole
//! range, and nothing in the reports tells whether it did. Only the time between them can rule that out.

use crate::{Bank, Device, ReportFormat};

/// Assumed where the device's top frequency is unknown. No GPU with 32-bit counters is specified to run faster.
const MAX_FREQUENCY_HZ: u64 = 3_000_000_000;

/// The longest interval, in timestamp ticks, in which no raw counter can run through its whole range.
pub fn longest_safe_interval_ticks(device: &Device, format: ReportFormat) -> u64 {
    let clock_hz = device.max_frequency_hz.filter(|&hz| hz > 0).unwrap_or(MAX_FREQUENCY_HZ);
    let ticks_per_clock = device.timestamp_hz as f64 / clock_hz as f64;
    let safe_ticks = format.slots().zip(format.slot_bits()).map(|(raw, bits)| {
        let largest_delta = u64::MAX >> (64 - bits);
        if raw.bank == Bank::GpuTime {
            return largest_delta;
        }
        let clocks = largest_delta as f64 / most_per_clock(device, format, raw.bank, bits).max(1.0);
        (clocks * ticks_per_clock) as u64
    });
    safe_ticks.min().unwrap_or(u64::MAX)
}

/// The most that a counter adds in one clock. Intel publishes no such figures: these follow from what each counts.
fn most_per_clock(device: &Device, format: ReportFormat, bank: Bank, bits: u32) -> f64 {
    let count = |units| device.variable(units).unwrap_or(1) as f64;
    let (eus, cores) = (count("EuCoresTotalCount"), count("XeCoreTotalCount"));
    match (format, bank, bits) {
        // Cycles of each EU.
        (ReportFormat::A45, Bank::A, _) => eus,
        // Shaders' messages, of which a core's port is taken to accept one in two clocks.
        (ReportFormat::A32u40, Bank::A, 32) => cores / 2.0,
        // Pixel quads too, of which the back ends write one for each core.
        (ReportFormat::A24u40, Bank::A, 32) => cores,
        // Sums over the EUs, each of which issues two instructions at most.
        (_, Bank::A | Bank::Pec, 40..) => 2.0 * eus,
        // The clock, and the counters of clocks in which a condition holds.
        _ => 1.0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Platform, Topology};

    fn longest_ms(platform: &str, topology: Topology, top_mhz: Option<u64>) -> u64 {
        let mut device = Device::new(Platform::named(platform).unwrap(), 0, 12_000_000, topology);
        device.max_frequency_hz = top_mhz.map(|mhz| mhz * 1_000_000);
        longest_safe_interval_ticks(&device, device.platform.render_format()) / 12_000
    }

    #[test]
    fn the_fastest_of_the_narrow_counters_sets_the_limit() {
        assert_eq!(longest_ms("hsw", Topology::from_slices(&[0b11, 0b11], 10), Some(1300)), 82);
        assert_eq!(longest_ms("bxt", Topology::from_slices(&[0b1], 6), Some(1000)), 4294);
        assert_eq!(longest_ms("kblgt2", Topology::from_slices(&[0b111], 8), Some(2000)), 1431);
        assert_eq!(longest_ms("acmgt3", Topology::from_masks(0xffff_ffff, 16), Some(2400)), 55);
    }

    #[test]
    fn an_unknown_top_frequency_counts_as_the_highest() {
        for unknown in [None, Some(0)] {
            assert_eq!(longest_ms("kblgt2", Topology::from_slices(&[0b111], 8), unknown), 954);
        }
    }

    #[test]
    fn counters_of_64_bits_last_for_over_a_day() {
        assert!(longest_ms("bmg", Topology::from_masks(0xfffff, 8), None) > 86_400_000);
    }
}
