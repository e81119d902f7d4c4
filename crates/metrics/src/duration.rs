use oascope_problem::Problem;

use crate::{Unit, format_value};

/// Nanoseconds in `250us`, `1ms`, `1.5s` or `2m`. Decimal arithmetic keeps `0.3s` exact.
pub fn parse_duration(text: &str) -> Result<u64, Problem> {
    let bad = |fault: &str| {
        Problem::failed(format!("\"{text}\" is not a duration: {fault}"))
            .advise("Write it like 250us, 1ms, 1.5s or 2m.")
    };
    let trimmed = text.trim();
    let split = trimmed.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(trimmed.len());
    let (figure, unit) = trimmed.split_at(split);
    let (whole, fraction) = figure.split_once('.').unwrap_or((figure, ""));
    let fraction = fraction.trim_end_matches('0');
    let digits: u128 = format!("{}{fraction}", if figure.starts_with(".0") { "0" } else { whole })
        .parse()
        .map_err(|_| bad("it does not start with a positive number"))?;
    let unit_ns: u128 = match unit.trim().to_lowercase().as_str() {
        "ns" => 1,
        "us" | "µs" | "μs" => 1_000,
        "ms" => 1_000_000,
        "s" | "sec" => 1_000_000_000,
        "m" | "min" => 60_000_000_000,
        "h" => 3_600_000_000_000,
        "" if digits == 0 => 1,
        "" => return Err(bad("it has no unit")),
        other if other.starts_with(',') => return Err(bad("the decimal mark is a full stop")),
        _ => return Err(bad("its unit is none of ns, us, ms, s, m and h")),
    };
    let ns = digits.checked_mul(unit_ns).zip(10u128.checked_pow(fraction.len() as u32));
    ns.and_then(|(scaled, divisor)| u64::try_from(scaled / divisor).ok())
        .ok_or_else(|| bad("it is too long"))
}

/// A time for people: `853.3 µs`.
pub fn format_duration(ns: u64) -> String {
    format_value(ns.into(), &Unit::new("ns"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn durations_are_exact() {
        for (text, ns) in [
            ("250us", 250_000),
            ("0.3s", 300_000_000),
            (".5 MS", 500_000),
            ("2m", 120_000_000_000),
            ("0", 0),
        ] {
            assert_eq!(parse_duration(text).unwrap(), ns, "{text}");
        }
    }

    #[test]
    fn a_bad_duration_names_its_fault() {
        for (text, fault) in [
            ("5", "no unit"),
            ("1,5s", "full stop"),
            ("-1s", "positive"),
            ("1.2.3s", "number"),
            ("9999999h", "too long"),
        ] {
            assert!(parse_duration(text).unwrap_err().to_string().contains(fault), "{text}");
        }
    }
}
