//! The GPU's clocks, against the CPU's and against what the driver says of them.

use oascope_capture::{Capture, Correlation};
use oascope_metrics::{Device, Unit, Value, format_duration, format_value};

use crate::verification::{Check, Outcome, Unchecked};

/// The driver rounds its limits, and the hardware's steps are a few percent apart.
const FREQUENCY_MARGIN: f64 = 0.05;
/// Far above the drift of two crystals, and below the 4 % between the nearest rates that GPUs use.
const TIMESTAMP_MARGIN: f64 = 0.01;
/// Over less, the time that a correlation takes could pass that margin.
const MIN_CORRELATED_NS: u64 = 100_000_000;
/// The faults to be found are factors of two. A busy CPU delays the last correlation by far less.
const REPORT_TIME_MARGIN: f64 = 0.25;

pub fn frequency(clocks: f64, measured_ns: u64, device: &Device) -> Outcome {
    let name = "GPU clock";
    let range = device.min_frequency_hz.zip(device.max_frequency_hz).filter(|&(_, max)| max > 0);
    let (min_hz, max_hz) = range
        .map(|(min, max)| (min as f64, max as f64))
        .ok_or(Unchecked { name, reason: "the driver's range was not recorded" })?;
    let hz = clocks * 1e9 / measured_ns as f64;
    let allowed = min_hz * (1.0 - FREQUENCY_MARGIN)..=max_hz * (1.0 + FREQUENCY_MARGIN);
    Ok(Check {
        name,
        passed: hz > 0.0 && allowed.contains(&hz),
        expected: format!("{} to {}", hertz(min_hz), hertz(max_hz)),
        measured: hertz(hz),
    })
}

/// The timestamp that the driver reads for us ticks at the rate that it gave.
pub fn timestamp_rate(capture: &Capture, device: &Device) -> Outcome {
    let name = "Timestamp rate";
    let (cpu_ns, ticks) = correlated(&capture.correlations())
        .filter(|&(cpu_ns, _)| cpu_ns >= MIN_CORRELATED_NS)
        .ok_or(Unchecked { name, reason: "too little of it is tied to the CPU's clock" })?;
    let (hz, expected_hz) = (ticks as f64 * 1e9 / cpu_ns as f64, device.timestamp_hz as f64);
    Ok(Check {
        name,
        passed: (hz / expected_hz - 1.0).abs() <= TIMESTAMP_MARGIN,
        expected: format!("{} ± {:.0} %", hertz(expected_hz), 100.0 * TIMESTAMP_MARGIN),
        measured: hertz(hz),
    })
}

/// Reports carry a timestamp of their own, which on some chips runs at a multiple of the driver's. Only for a whole
/// recording of ours, which is correlated as it starts and as it ends.
pub fn report_time(capture: &Capture) -> Check {
    let (cpu_ns, _) = correlated(&capture.correlations()).unwrap_or_default();
    let reports_ns = capture.info().duration_ns;
    Check {
        name: "Time in the reports",
        passed: (reports_ns as f64 / cpu_ns as f64 - 1.0).abs() <= REPORT_TIME_MARGIN,
        expected: format!("{} ± {:.0} %", format_duration(cpu_ns), 100.0 * REPORT_TIME_MARGIN),
        measured: format_duration(reports_ns),
    }
}

/// The CPU's nanoseconds and the GPU's ticks from the first correlation to the last.
fn correlated(correlations: &[Correlation]) -> Option<(u64, i64)> {
    let (first, last) = (correlations.first()?, correlations.last()?);
    Some((last.cpu_ns - first.cpu_ns, last.report_ticks - first.report_ticks))
}

fn hertz(hz: f64) -> String {
    format_value(Value::float(hz), &Unit::new("hz"))
}
