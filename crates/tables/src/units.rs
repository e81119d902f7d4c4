//! What the unit in a column's name says about it.

use crate::Rule;

const COUNT_UNITS: &[&str] = &[
    "events",
    "cycles",
    "clocks",
    "bytes",
    "b",
    "kb",
    "kib",
    "mb",
    "mib",
    "gb",
    "gib",
    "threads",
    "messages",
    "pixels",
    "texels",
    "count",
    "number",
    "instructions",
];

const LEVEL_UNITS: &[&str] =
    &["%", "percent", "hz", "khz", "mhz", "ghz", "bps", "kbps", "mbps", "gbps", "ratio", "w"];

pub(crate) fn of_unit(unit: &str) -> Option<Rule> {
    let unit = unit.trim().to_lowercase();
    if COUNT_UNITS.contains(&&*unit) || ns_power(&unit).is_some() {
        Some(Rule::Sum)
    } else {
        let is_rate = unit
            .split_once('/')
            .is_some_and(|(_, per)| matches!(per, "s" | "sec" | "clock" | "cycle"));
        (LEVEL_UNITS.contains(&&*unit) || is_rate).then_some(Rule::TimeWeightedMean)
    }
}

/// The nanoseconds in a unit of time, as a power of ten.
pub(crate) fn ns_power(unit: &str) -> Option<i32> {
    match &*unit.to_lowercase() {
        "ns" | "nsec" => Some(0),
        "us" | "\u{b5}s" | "\u{3bc}s" | "usec" => Some(3),
        "ms" | "msec" => Some(6),
        "s" | "sec" | "seconds" => Some(9),
        _ => None,
    }
}
