//! A live device in Prometheus's text format: counts as counters that only grow, all else as gauges, in base units.

use std::collections::BTreeMap;

use oascope_capture::{Capture, CounterInfo, Process, Window};
use oascope_metrics::Kind;

use crate::error::Result;

/// The state of a `/metrics` page, fed with one stretch of recording after another.
pub struct Exposition {
    /// Those that every sample carries, ready to write.
    labels: String,
    /// The symbols to offer, or none for all that are measured.
    counters: Vec<String>,
    families: BTreeMap<String, Family>,
    /// By symbol, the measured time up to which a count is added up. Its set can miss a whole stretch.
    counted_ns: BTreeMap<String, u64>,
    measured_ns: u64,
}

struct Family {
    help: String,
    /// By the labels that tell them apart, ready to write. Two sets can spell one name differently.
    values: BTreeMap<String, f64>,
}

impl Exposition {
    pub fn new(labels: &[(&str, &str)], counters: Vec<String>) -> Self {
        let labels: Vec<_> =
            labels.iter().map(|(name, value)| format!("{name}={}", quoted(value))).collect();
        let (families, counted_ns) = Default::default();
        let mut exposition =
            Self { labels: labels.join(","), counters, families, counted_ns, measured_ns: 0 };
        exposition.add_health(0.0, 0.0, 0.0);
        exposition
    }

    /// Takes the intervals since the last call, or `None` if there were none. Gauges then tell of these alone.
    pub fn update(&mut self, stretch: Option<&Capture>) -> Result<()> {
        self.families.retain(|name, _| is_counter(name));
        let Some(capture) = stretch else { return Ok(()) };
        // A sensor can be missing from a stretch, as while the GPU sleeps.
        let present = self.counters.iter().filter(|name| capture.select(&[name]).is_ok());
        let selection = match present.collect::<Vec<_>>() {
            names if names.is_empty() && !self.counters.is_empty() => capture.select_none(),
            names => capture.select(&names)?,
        };
        let Some(row) = capture.total(&selection, &Window::default(), false)? else {
            return Ok(());
        };
        let gaps = capture.gaps(&Window::default()).len() as f64;
        self.add_health(row.measured_ns as f64 / 1e9, row.intervals as f64, gaps);
        self.measured_ns += row.measured_ns;
        for (counter, estimate) in selection.counters().iter().zip(row.estimates()) {
            let Some(mut value) = estimate.as_f64() else { continue };
            // A count stands for all the measured time, so that the quotient of the two is its rate.
            if counter.kind != Kind::Ratio && row.measured_ns > 0 {
                let before_ns = self.counted_ns.insert(counter.symbol.clone(), self.measured_ns);
                value *=
                    (self.measured_ns - before_ns.unwrap_or(0)) as f64 / row.measured_ns as f64;
            }
            let (name, factor) = metric_name(counter);
            let (help, labels) = match counter.process.as_ref().zip(counter.engine.as_ref()) {
                Some((Process { pid, name }, engine)) => (
                    "The share of the time in which a process used a class of engines.",
                    format!(",process={},pid=\"{pid}\",engine={}", quoted(name), quoted(engine)),
                ),
                None => (
                    if counter.description.is_empty() {
                        &counter.name
                    } else {
                        &*counter.description
                    },
                    format!(",symbol={}", quoted(&counter.symbol)),
                ),
            };
            self.add(&name, help, &labels, value * factor);
        }
        Ok(())
    }

    fn add_health(&mut self, seconds: f64, intervals: f64, gaps: f64) {
        self.add("oascope_measured_seconds_total", "Time that the counters cover.", "", seconds);
        self.add("oascope_intervals_total", "Intervals between two reports.", "", intervals);
        self.add("oascope_gaps_total", "Stretches for which reports are missing.", "", gaps);
    }

    fn add(&mut self, name: &str, help: &str, labels: &str, value: f64) {
        let new = || Family {
            help: help.replace('\\', "\\\\").replace('\n', "\\n"),
            values: BTreeMap::new(),
        };
        let family = self.families.entry(name.to_owned()).or_insert_with(new);
        *family.values.entry(labels.to_owned()).or_default() += value;
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        for (name, Family { help, values }) in &self.families {
            let kind = if is_counter(name) { "counter" } else { "gauge" };
            text += &format!("# HELP {name} {help}\n# TYPE {name} {kind}\n");
            for (labels, value) in values {
                text += &format!("{name}{{{}{labels}}} {value}\n", self.labels);
            }
        }
        text
    }
}

fn is_counter(name: &str) -> bool {
    name.ends_with("_total")
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}

/// The name, and the factor from the counter's unit to the one in the name.
fn metric_name(counter: &CounterInfo) -> (String, f64) {
    let (factor, unit) = match counter.unit.base() {
        (_, "%") => (0.01, "_ratio"),
        (factor, "s") => (factor, "_seconds"),
        (factor, "Hz") => (factor, "_hertz"),
        (factor, "B") => (factor, "_bytes"),
        (factor, "B/s") => (factor, "_bytes_per_second"),
        (_, "W") => (1.0, "_watts"),
        (_, "J") => (1.0, "_joules"),
        (_, "°C") => (1.0, "_celsius"),
        _ => (1.0, ""),
    };
    let stem = snake_case(if counter.process.is_some() { "ClientBusy" } else { &counter.symbol });
    let stem = stem.strip_suffix(unit).unwrap_or(&stem);
    // These endings belong to other types of metric.
    let reserved =
        ["_total", "_count", "_sum", "_bucket"].iter().any(|ending| stem.ends_with(ending));
    let ending = match counter.kind {
        Kind::Ratio if reserved && unit.is_empty() => "_value",
        Kind::Ratio => "",
        Kind::Count | Kind::Duration => "_total",
    };
    (format!("oascope{stem}{unit}{ending}"), factor)
}

/// Each word after an underscore: `GTRequestQueueFull` gives `_gt_request_queue_full`.
fn snake_case(symbol: &str) -> String {
    /// Prometheus would take these words for units or types, so they join the word before them.
    const MISREAD: &str = "b d h m s gb kb mb ms ns pb tb us sec bits counter gauge";
    let letters = symbol.as_bytes();
    let mut spaced = String::new();
    for (at, letter) in letters.iter().enumerate() {
        let (before, after) = (letters[..at].last(), letters.get(at + 1));
        let starts_word =
            before.is_some_and(u8::is_ascii_lowercase) || after.is_some_and(u8::is_ascii_lowercase);
        spaced.extend((letter.is_ascii_uppercase() && starts_word).then_some(' '));
        spaced.push(if letter.is_ascii_alphanumeric() {
            letter.to_ascii_lowercase().into()
        } else {
            ' '
        });
    }
    let joint = |word| if MISREAD.split(' ').any(|misread| misread == word) { "" } else { "_" };
    spaced.split_whitespace().map(|word| format!("{}{word}", joint(word))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn symbols_of_every_style_become_snake_case() {
        for (symbol, name) in [
            ("GTRequestQueueFull", "_gt_request_queue_full"),
            ("XVE_INST_EXECUTED_ALU0_CS", "_xve_inst_executed_alu0_cs"),
            ("L3ShaderThroughput", "_l3_shader_throughput"),
            ("TCC_HIT[0]", "_tcc_hit_0"),
            ("SLM_BANK_B_READ", "_slm_bankb_read"),
        ] {
            assert_eq!(snake_case(symbol), name);
        }
    }
}
