//! Units, and numbers written for people.
//!
//! The UI writes them alike: `tests/samples/number-formats.json` holds the cases that both must meet.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Value;

/// A unit, spelt as in metric XML: `ns`, `us`, `hz`, `percent`, `bytes`, `gbps`, `events` and so on.
/// Tables add `ms`, `s`, `mhz`, `ghz` and `kib`; any other text is kept as it is.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ts_rs::TS)]
#[serde(from = "String")]
pub struct Unit(String);

impl Unit {
    pub fn new(text: &str) -> Unit {
        let text = text.trim();
        let lower = text.to_lowercase();
        Unit(match lower.as_str() {
            "" => "number".to_owned(),
            "%" => "percent".to_owned(),
            "gb/s" => "gbps".to_owned(),
            "µs" => "us".to_owned(),
            "ns" | "us" | "ms" | "s" | "hz" | "mhz" | "ghz" | "percent" | "bytes" | "kib"
            | "gbps" | "cycles" | "events" | "number" => lower,
            _ => text.to_owned(),
        })
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_percent(&self) -> bool {
        self.0 == "percent"
    }

    /// The factor to the base unit, and that unit's symbol: `s`, `Hz`, `B`, `B/s`, `%`, a word, or nothing.
    pub fn base(&self) -> (f64, &str) {
        match self.0.as_str() {
            "ns" => (1e-9, "s"),
            "us" => (1e-6, "s"),
            "ms" => (1e-3, "s"),
            "hz" => (1.0, "Hz"),
            "mhz" => (1e6, "Hz"),
            "ghz" => (1e9, "Hz"),
            "bytes" => (1.0, "B"),
            "kib" => (1024.0, "B"),
            "gbps" => (1e9, "B/s"),
            "percent" => (1.0, "%"),
            "number" | "ratio" | "utilization" => (1.0, ""),
            word => (1.0, word),
        }
    }
}

impl Default for Unit {
    fn default() -> Unit {
        Unit::new("")
    }
}

impl From<String> for Unit {
    fn from(text: String) -> Unit {
        Unit::new(&text)
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.0)
    }
}

/// Four significant digits and an SI prefix: `61.25 GB/s`, `41.5 %`, `1.204 M pixels`. The figure ends at the first space.
pub fn format_value(value: Value, unit: &Unit) -> String {
    let Some(number) = value.as_f64() else { return "unknown".to_owned() };
    let (factor, symbol) = unit.base();
    let number = number * factor;
    if symbol == "s" && number >= 120.0 {
        let seconds = number.round();
        return format!("{} min {} s", (seconds / 60.0).floor(), seconds % 60.0);
    }
    with_prefix(number, symbol, "")
}

/// A count of `unit` each second: `61.25 GB/s`, `1.204 M pixels/s`.
pub fn format_rate(per_second: Value, unit: &Unit) -> String {
    let Some(number) = per_second.as_f64() else { return "unknown".to_owned() };
    let (factor, symbol) = unit.base();
    with_prefix(number * factor, symbol, "/s")
}

fn with_prefix(number: f64, symbol: &str, suffix: &str) -> String {
    const PREFIXES: [&str; 10] = ["n", "µ", "m", "", "k", "M", "G", "T", "P", "E"];
    if symbol == "%" {
        let tiny = number != 0.0 && number.abs() < 0.05;
        return if tiny {
            format!("{} %", significant(number, 2))
        } else {
            format!("{} %", fixed(number, 1))
        };
    }
    let (lowest, highest) = if symbol == "s" { (-3, 0) } else { (0, 6) };
    // The nudge sends what rounds to 1000 on to the next prefix.
    let thousands =
        if number == 0.0 { 0 } else { ((number.abs() * 1.00005).log10() / 3.0).floor() as i32 };
    let thousands = thousands.clamp(lowest, highest);
    let scaled = number / 1000f64.powi(thousands);
    let unscaled_whole = thousands <= lowest && (scaled - scaled.round()).abs() < 1e-9;
    let figure = if unscaled_whole { format!("{scaled:.0}") } else { significant(scaled, 4) };
    let prefix = PREFIXES[(thousands + 3) as usize];
    let is_word = !matches!(symbol, "" | "s" | "Hz" | "B" | "B/s" | "J" | "W");
    let gap = if is_word && !prefix.is_empty() { " " } else { "" };
    let mut text = [&figure, " ", prefix, gap, &symbol.replace('_', " "), suffix].concat();
    text.truncate(text.trim_end().len());
    text
}

fn significant(number: f64, digits: i32) -> String {
    if number == 0.0 {
        return "0".to_owned();
    }
    let magnitude = (number.abs() * 1.00005).log10().floor() as i32;
    if !(-4..9).contains(&magnitude) {
        return format!("{number:.*e}", (digits - 1) as usize);
    }
    fixed(number, (digits - 1 - magnitude).max(0))
}

/// A half rounds away from zero, as people expect. `format!` alone would round it to the even digit.
fn fixed(number: f64, decimals: i32) -> String {
    let shift = 10f64.powi(decimals);
    format!("{:.*}", decimals as usize, (number * shift).round() / shift)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_get_a_prefix_and_their_unit() {
        type Cases = std::collections::BTreeMap<String, Vec<(f64, Unit, String)>>;
        let cases: Cases =
            serde_json::from_str(include_str!("../../../tests/samples/number-formats.json"))
                .unwrap();
        for (number, unit, text) in &cases["values"] {
            assert_eq!(&format_value(Value::Float(*number), unit), text);
        }
        for (number, unit, text) in &cases["rates"] {
            assert_eq!(&format_rate(Value::Float(*number), unit), text);
        }
        assert_eq!(["GBpS", "%", "KiB"].map(Unit::new), ["gbps", "percent", "kib"].map(Unit::new));
        assert_eq!(format_value(Value::Unknown, &Unit::new("bytes")), "unknown");
    }
}
