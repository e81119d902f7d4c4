//! Builds the test programs, and runs programs on the software drivers.

use std::collections::BTreeMap;
use std::process::Command;

use oascope_testkit::{Home, Outcome, items};
use serde_json::Value;

pub const RECORD: &str = "oascope record --device sim:ptl --force -o run.oascope";

pub fn home_with(programs: &[&str]) -> Home {
    let home = Home::new();
    for program in programs {
        let build = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/layers/build");
        Outcome::of(home.program(build).arg(program)).success();
    }
    home
}

pub fn shell(home: &Home, line: &str) -> Command {
    let mut path = Home::binary().parent().unwrap().as_os_str().to_owned();
    path.extend([":".into(), std::env::var_os("PATH").unwrap()]);
    let lavapipe = format!("/usr/share/vulkan/icd.d/lvp_icd.{}.json", std::env::consts::ARCH);
    let mut shell = home.program("bash");
    shell.args(["-c", line]).env("PATH", path).env("XDG_RUNTIME_DIR", home.folder());
    shell.env("VK_ICD_FILENAMES", lavapipe).env("OCL_ICD_VENDORS", "pocl.icd");
    shell
}

/// It must succeed.
#[track_caller]
pub fn run(home: &Home, line: &str) -> Outcome {
    let outcome = Outcome::of(&mut shell(home, line));
    assert_eq!(outcome.status, Some(0), "{}{}", outcome.stdout, outcome.stderr);
    outcome
}

/// It must give no warning either. Gives its output.
#[track_caller]
pub fn run_quietly(home: &Home, line: &str) -> String {
    let Outcome { stdout, stderr, .. } = run(home, line);
    assert!(!stderr.contains("warning: "), "{stderr}");
    stdout
}

/// A command that ends once the growing capture has this many zones, or after two minutes.
pub fn await_zones(count: usize) -> String {
    let lines =
        "oascope report run.oascope --by zone --counters GpuTime --format csv 2>/dev/null | wc -l";
    format!("until [ $({lines}) -gt {count} -o $SECONDS -gt 120 ]; do sleep 0.1; done")
}

pub fn rows(home: &Home, by: &str) -> Vec<Value> {
    items(&home.json(&format!("report run.oascope --counters GPU_BUSY --by {by}"))["rows"]).to_vec()
}

/// Keyed like `vkcube pass Pass 500x500`, over all processes of a name.
pub fn counts(home: &Home) -> BTreeMap<String, u64> {
    let mut counts = BTreeMap::new();
    for row in rows(home, "name") {
        let words = [&row["process"]["name"], &row["kind"], &row["name"]].map(Value::as_str);
        let key = Vec::from_iter(words.into_iter().flatten()).join(" ");
        *counts.entry(key).or_default() += row["count"].as_u64().unwrap();
    }
    counts
}

pub fn expected(counts: &[(&str, u64)]) -> BTreeMap<String, u64> {
    counts.iter().map(|&(key, count)| (key.to_owned(), count)).collect()
}

/// The start and end of each zone of a name.
pub fn times_ns(zones: &[Value], name: &str) -> Vec<[i64; 2]> {
    let named = zones.iter().filter(|zone| zone["name"] == name);
    named.map(|zone| ["start_ns", "end_ns"].map(|edge| zone[edge].as_i64().unwrap())).collect()
}

#[track_caller]
pub fn assert_nested(zones: &[Value], inner: &str, outer: &str) {
    let (inners, outers) = (times_ns(zones, inner), times_ns(zones, outer));
    let is_inside =
        |one: &[i64; 2]| outers.iter().any(|outer| outer[0] <= one[0] && one[1] <= outer[1]);
    assert!(!inners.is_empty() && inners.iter().all(is_inside), "{inner} is not in {outer}");
}
