//! What each counter of TestOa must be, in GPU clocks.

use oascope_metrics::Device;

use crate::verification::{Check, Outcome, Unchecked};

/// IGT allows Xe2's test events this much. It also serves where a source gives a ratio and no margin.
const LOOSE: f64 = 0.1;
/// IGT allows one count off the fraction rounded down.
const COUNTS_OFF_IN_AN_INTERVAL: f64 = 2.0;

#[derive(Clone, Copy)]
enum Known {
    /// A fraction of the clock, to the count.
    Exactly(f64),
    About(f64),
    /// Counters named by this and a core's number each count every clock.
    OnEachCore,
    /// Every clock of every core.
    OnAllCores,
    /// A percentage of the clocks.
    Percent(f64),
}

/// Broadwell to Arrow Lake have the numbered counters, and Xe2 and Xe3 the test events.
const KNOWN: [(&str, Known); 12] = [
    ("Counter0", Known::Exactly(0.0)),
    ("Counter1", Known::Exactly(1.0)),
    ("Counter2", Known::Exactly(1.0)),
    ("Counter3", Known::Exactly(1.0 / 2.0)),
    ("Counter4", Known::Exactly(1.0 / 3.0)),
    ("Counter5", Known::Exactly(1.0 / 3.0)),
    ("Counter6", Known::Exactly(1.0 / 6.0)),
    ("Counter7", Known::Exactly(2.0 / 3.0)),
    ("Counter8", Known::About(1.0)),
    ("TEST_EVENT1_CYCLES", Known::OnAllCores),
    ("TEST_EVENT1_CYCLES_XECORE", Known::OnEachCore),
    ("TEST_EVENT2", Known::Percent(50.0)),
];

/// One outcome for each known counter among `values`, which are totals over `intervals`.
pub fn check(
    values: &[(&str, Option<f64>)],
    clocks: f64,
    intervals: u64,
    device: &Device,
) -> Vec<Outcome> {
    let judge = |(name, known): (&'static str, Known)| {
        let is_named = |symbol: &str| match known {
            Known::OnEachCore => symbol.trim_end_matches(|it: char| it.is_ascii_digit()) == name,
            _ => symbol == name,
        };
        let found: Vec<_> = values.iter().filter(|(symbol, _)| is_named(symbol)).collect();
        let cores = device.variable("XeCoreTotalCount").unwrap_or_default() as f64;
        let (expected, whole) = match known {
            Known::Exactly(ratio) | Known::About(ratio) => (ratio, clocks),
            Known::OnEachCore => (1.0, clocks),
            Known::OnAllCores => (cores, clocks),
            Known::Percent(percent) => (percent / 100.0, 100.0),
        };
        let (margin, within) = match known {
            Known::Exactly(_) => {
                (COUNTS_OFF_IN_AN_INTERVAL * intervals as f64 / clocks, String::new())
            }
            _ => (LOOSE * expected, format!(" ± {:.0} %", 100.0 * LOOSE)),
        };
        let ratios: Option<Vec<_>> =
            found.iter().map(|&&(symbol, value)| Some((symbol, value? / whole))).collect();
        let Some(ratios) = ratios else {
            return Some(Err(Unchecked { name, reason: "its value is unknown in this capture" }));
        };
        let error = |ratio: f64| (ratio - expected).abs();
        let &(symbol, worst) = ratios.iter().max_by(|a, b| error(a.1).total_cmp(&error(b.1)))?;
        let measured = match (known, &symbol[name.len()..]) {
            _ if clocks == 0.0 => "no clock was counted".to_owned(),
            (Known::OnEachCore, core) => {
                format!("{worst:.5} on core {core}, the worst of {}", ratios.len())
            }
            _ => format!("{worst:.5}"),
        };
        Some(Ok(Check {
            name,
            passed: clocks > 0.0 && error(worst) <= margin,
            expected: format!("{} per clock{within}", (expected * 1e5).round() / 1e5),
            measured,
        }))
    };
    KNOWN.into_iter().filter_map(judge).collect()
}
