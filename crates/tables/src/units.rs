//! What the unit in a column's name says about it.

use crate::Rule;
use crate::dialect::BOOK;

pub(crate) fn rule_of(unit: &str) -> Option<Rule> {
    let unit = unit.trim().to_lowercase();
    let is_rate =
        unit.split_once('/').is_some_and(|(_, per)| matches!(per, "s" | "sec" | "clock" | "cycle"));
    if BOOK.units["counts"].contains(&unit) || ns_power(&unit).is_some() {
        Some(Rule::Sum)
    } else {
        (BOOK.units["levels"].contains(&unit) || is_rate).then_some(Rule::TimeWeightedMean)
    }
}

pub(crate) fn is_unit(text: &str) -> bool {
    rule_of(text).is_some() || BOOK.units["either"].contains(&text.trim().to_lowercase())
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

/// The ways to part a name such as `time_ms` or `BeginNs` from a unit of time.
pub(crate) fn time_suffixes(name: &str) -> impl Iterator<Item = (&str, &str)> {
    let parts = name.char_indices().rev().take("seconds".len()).map(|(at, _)| name.split_at(at));
    // `time_s` is in seconds, but `Starts` is a count.
    parts.filter(|(stem, unit)| {
        ns_power(unit).is_some() && (unit.len() > 1 || stem.ends_with(['_', ' ']))
    })
}
