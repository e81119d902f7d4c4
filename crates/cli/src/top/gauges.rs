//! The six figures that `top` leads with.

use oascope_metrics::{ROLES, Unit, Value, format_value};

use super::stretch::Stretch;

pub const GAUGE_COUNT: usize = 6;
/// About where Intel's chips slow down.
const HOT_CELSIUS: f64 = 100.0;
/// Less of the time than this reads as 0 %.
const MIN_THROTTLED_PERCENT: f64 = 0.5;

pub struct Gauge {
    pub label: &'static str,
    pub value: Option<f64>,
    /// The value for people.
    pub text: String,
    /// The end of its scale, where one is known.
    pub full: Option<f64>,
    /// More on the value, or why there is none.
    pub note: String,
    pub is_alarming: bool,
}

pub fn gauges(stretch: &Stretch, sensors_only: bool) -> [Gauge; GAUGE_COUNT] {
    let level = |symbol| stretch.level(symbol);
    let role = |role| ROLES.symbols_of(role).find_map(|symbol| stretch.level(symbol));
    let why_not = |symbol: &str| stretch.unknown.get(symbol).cloned().unwrap_or_default();
    let no_counter = if sensors_only { "needs the counters" } else { "not in this set" };

    let engines = [("render", "render_busy"), ("compute", "compute_busy"), ("copy", "copy_busy")];
    let busy = match (role("busy"), level("GpuAwake")) {
        (None, awake @ Some(_)) if sensors_only => {
            Gauge::percent("Awake", awake).note("busy for at most this much of the time")
        }
        (busy, _) => Gauge::percent("Busy", busy)
            .note(parts("%", engines.map(|(name, it)| (name, role(it))))),
    };

    let threads = [("stalled", role("stall")), ("occupied", role("occupancy"))];
    let vector = Gauge::percent("Vector engines", role("active")).note(parts("%", threads));

    let [read, written] =
        ["memory_read", "memory_write"].map(|it| role(it).map(|bytes| bytes / 1e9));
    let total = read.zip(written).map(|(read, written)| read + written);
    let in_use = parts("bytes", [("in use", level("GpuMemoryUsed"))]);
    let traffic = Gauge::new("Memory traffic", total, "gbps", stretch.peak_memory_gbps);
    let traffic = match total {
        None if !in_use.is_empty() => traffic.note(format!("{no_counter}; {in_use}")),
        _ => traffic.note(in_use),
    };

    let requested = level("GpuRequestedFrequency");
    let actual = level("GpuActualFrequency").or(role("frequency"));
    let frequency = Gauge::new("Frequency", actual, "hz", stretch.top_frequency_hz.or(requested));
    let frequency = match throttling(stretch) {
        Some(note) => Gauge { is_alarming: true, ..frequency.note(note) },
        None => frequency.note(parts("hz", [("requested", requested)])),
    };

    let limit = level("GpuPowerLimit");
    let around = [("limit", limit), ("CPU package", level("CpuPackagePower"))];
    let power = Gauge::new("Power", level("GpuPower"), "W", limit).note(parts("W", around));

    let heat = match (level("GpuTemperature"), level("CpuPackageTemperature")) {
        (None, package @ Some(_)) => Gauge::new("CPU package", package, "°C", Some(HOT_CELSIUS))
            .note("the GPU has no thermometer of its own"),
        (own, _) => {
            let notes = [
                parts("°C", [("memory", level("GpuMemoryTemperature"))]),
                parts("rpm", [("fan", level("GpuFan1"))]),
            ];
            Gauge::new("Temperature", own, "°C", Some(HOT_CELSIUS)).note(notes.join("  ").trim())
        }
    };

    [
        busy.or_say(no_counter),
        vector.or_say(no_counter),
        traffic.or_say(no_counter),
        frequency.or_say(why_not("GpuActualFrequency")),
        Gauge {
            note: if power.value.is_some() { power.note } else { why_not("GpuPower") },
            ..power
        },
        heat.or_say(why_not("GpuTemperature")),
    ]
}

/// `throttled 80 %: thermal, pl1`
fn throttling(stretch: &Stretch) -> Option<String> {
    let percent = stretch.level("GpuThrottled").filter(|&it| it >= MIN_THROTTLED_PERCENT)?;
    let at_work = stretch.counters().filter(|&(at, _)| stretch.row.values[at].or_nan() > 0.0);
    let reasons: Vec<_> =
        at_work.filter_map(|it| it.1.symbol.strip_prefix("GpuThrottled_")).collect();
    let note = format!("throttled {percent:.0} %: {}", reasons.join(", "));
    Some(note.trim_end_matches([':', ' ']).to_owned())
}

/// Those that have a value, each after its name.
fn parts<const N: usize>(unit: &str, parts: [(&str, Option<f64>); N]) -> String {
    let known =
        parts.into_iter().filter_map(|(name, it)| Some(format!("{name} {}", text(it?, unit))));
    known.collect::<Vec<_>>().join("  ")
}

/// With no more digits than a sensor has, or a note has room for.
fn text(value: f64, unit: &str) -> String {
    match unit {
        "%" | "°C" | "rpm" => format!("{value:.0} {unit}"),
        "W" => format!("{value:.1} {unit}"),
        _ => format_value(Value::float(value), &Unit::new(unit)),
    }
}

impl Gauge {
    fn new(label: &'static str, value: Option<f64>, unit: &str, full: Option<f64>) -> Gauge {
        let text = value.map_or("unknown".to_owned(), |value| text(value, unit));
        Gauge { label, value, text, full, note: String::new(), is_alarming: false }
    }

    fn percent(label: &'static str, value: Option<f64>) -> Gauge {
        Gauge::new(label, value, "percent", Some(100.0))
    }

    fn note(self, note: impl Into<String>) -> Gauge {
        Gauge { note: note.into(), ..self }
    }

    fn or_say(self, reason: impl Into<String>) -> Gauge {
        if self.value.is_none() && self.note.is_empty() { self.note(reason) } else { self }
    }
}
