//! Every reference recording gives the values that come with it.

use std::fs;
use std::path::{Path, PathBuf};

use oascope_testkit::{Home, each, items};
use serde_json::Value;

use crate::reference::{files, shared};

struct Case {
    home: Home,
    recording: PathBuf,
    expected: Value,
}

impl Case {
    fn all_in(folder: &str) -> Vec<Case> {
        files(&shared(folder), "record").iter().map(|recording| Case::of(recording)).collect()
    }

    fn of(recording: &Path) -> Case {
        let expected =
            serde_json::from_slice(&fs::read(recording.with_extension("json")).unwrap()).unwrap();
        Case { home: Home::new(), recording: recording.to_owned(), expected }
    }

    fn report(&self, by: &str) -> Value {
        let metrics = self.expected["metrics"]
            .as_str()
            .map(|folder| format!("--metrics {:?}", shared(folder)));
        self.home.json(&format!(
            "report {:?} --by {by} {}",
            self.recording,
            metrics.unwrap_or_default()
        ))
    }

    fn check(&self) {
        let (name, expected) = (self.recording.display(), &self.expected);
        let total = self.report("total");
        assert_eq!(
            (&total["device"]["platform"], &total["set"]),
            (&expected["platform"], &expected["set"]),
            "{name}"
        );
        let warnings = each(&total["warnings"], "kind");
        for kind in items(&expected["warnings"]) {
            assert!(items(&warnings).contains(kind), "{name}: no {kind} in {warnings}");
        }
        assert_values(&total["rows"][0]["values"], &expected["total"], &format!("{name}, total"));

        let reports = self.report("report")["rows"].take();
        assert_eq!(items(&reports).len(), expected["intervals"], "{name}");
        for (index, values) in items(&expected["first_reports"]).iter().enumerate() {
            assert_values(&reports[index]["values"], values, &format!("{name}, report {index}"));
        }

        let Some(expected_spans) = expected.get("spans") else { return };
        let spans = self.report("span")["rows"].take();
        assert_eq!(each(&spans, "context"), each(expected_spans, "context"), "{name}");
        for (index, span) in items(expected_spans).iter().enumerate() {
            assert_values(
                &spans[index]["values"],
                &span["values"],
                &format!("{name}, span {index}"),
            );
        }
    }
}

/// The expected counters in their order: integers and nulls exactly, floats within a relative 1e-9.
/// Only the sets of Xe2 and Xe3, whose symbols are in capitals, have more than were published with Mesa.
fn assert_values(found: &Value, expected: &Value, place: &str) {
    let symbols = |values: &Value| values.as_object().unwrap().keys().cloned().collect::<Vec<_>>();
    let mut published = symbols(found);
    published.retain(|symbol| expected.get(symbol).is_some() || *symbol != symbol.to_uppercase());
    assert_eq!(published, symbols(expected), "{place}");
    for (symbol, right) in expected.as_object().unwrap() {
        let agrees = match (found[symbol].as_f64(), right.as_f64()) {
            (Some(ours), Some(theirs)) if right.is_f64() => {
                (ours - theirs).abs() <= 1e-9 * theirs.abs()
            }
            _ => found[symbol] == *right,
        };
        assert!(agrees, "{place}: {symbol} is {}, not {right}", found[symbol]);
    }
}

fn check_folder(folder: &str, count: usize) {
    let cases = Case::all_in(folder);
    assert_eq!(cases.len(), count);
    cases.iter().for_each(Case::check);
}

#[test]
fn built_in_sets() {
    check_folder("recordings/built-in", 19);
}

#[test]
fn wraps_losses_and_long_runs() {
    check_folder("recordings/hard", 10);
}

#[test]
fn upstream_sets() {
    check_folder("recordings/upstream", 30);
}

#[test]
fn corrected_equations() {
    let mesa = format!("--metrics {:?}", shared("upstream/mesa-25.0.7"));
    let igt = format!("--metrics {:?}", shared("upstream/igt-xe"));
    let matrix = "XVE_INST_EXECUTED_ALU2_ALL_UTILIZATION";
    for (file, metrics, symbol, right) in [
        ("bmg-matrix", &String::new(), matrix, "69.80"),
        ("bmg-matrix", &mesa, matrix, "69.80"),
        ("bmg-matrix", &igt, matrix, "69.80"),
        ("mtl-ext17", &mesa, "LOAD_STORE_CACHE_OUTPUT_READY_XECORE0", "80.00"),
    ] {
        let home = Home::new();
        let file = shared(&format!("faults/recordings/{file}.record"));
        home.output(&format!("export {file:?} {metrics} --force -o stored.oascope"));
        for source in [format!("{file:?} {metrics}"), "stored.oascope".to_owned()] {
            let value = &home.json(&format!("report {source}"))["rows"][0]["values"][symbol];
            assert_eq!(format!("{:.2}", value.as_f64().unwrap()), right, "{source}");
            let explained = home.json(&format!("explain {source} {symbol}"));
            assert_eq!(&explained["value"], value);
            assert!(explained["published_equation"].is_string(), "{source}");
        }
    }
}

#[test]
fn real_kaby_lake() {
    check_folder("real/kaby-lake", 3);
}

#[test]
fn real_kaby_lake_agrees_with_facts_that_no_decoder_gave() {
    let shares_of_clocks =
        [0.0, 1.0, 1.0, 1.0 / 2.0, 1.0 / 3.0, 1.0 / 3.0, 1.0 / 6.0, 2.0 / 3.0, 1.0];
    let cases = Case::all_in("real/kaby-lake");
    assert_eq!(cases.len(), 3);
    for case in cases {
        let opencl_ns: Vec<_> =
            items(&case.expected["opencl_ns"]).iter().map(|ns| ns.as_f64().unwrap()).collect();
        let check = |row: &Value, opencl_ns: f64| {
            let value = |symbol: &str| row["values"][symbol].as_f64().unwrap();
            let place = format!("{}: {row}", case.recording.display());
            assert!((value("GpuTime") / opencl_ns - 1.0).abs() < 0.005, "{place}");
            assert!((value("AvgGpuCoreFrequency") / 1045e6 - 1.0).abs() < 0.01, "{place}");
            for (index, share) in shares_of_clocks.iter().enumerate() {
                assert!(
                    (value(&format!("Counter{index}")) / value("GpuCoreClocks") - share).abs()
                        < 1e-6,
                    "{place}"
                );
            }
        };
        let runs = case.report("report")["rows"].take();
        assert_eq!(items(&runs).len(), opencl_ns.len());
        items(&runs).iter().zip(&opencl_ns).for_each(|(run, &ns)| check(run, ns));
        check(&case.report("total")["rows"][0], opencl_ns.iter().sum());
    }
}
