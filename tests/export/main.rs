//! Every export, read by the program that it is meant for, and held against `oascope report`.
//!
//! Charts and reports are also opened in Chromium, by `tests/browser/export.test.js`.
#![cfg(unix)]

mod charts;
mod consumers;
mod data;
mod files;
mod igt;
mod perfetto;
mod privacy;
mod prometheus;
mod sampled_source;
mod thermometer;

use oascope_testkit::{Gpu, Home, Recording, Step, items};
use serde_json::Value;

/// Two of its kernels overlap, and they have names that a spreadsheet or a page would take for more than text.
const KERNELS: &str = "Index,KernelName,BeginNs,EndNs,SQ_WAVES\n\
    0,\"=HYPERLINK(\"\"x\"\")\",1000,3000,10\n\
    1,\"copy<int, 4>&\",2000,5000,20\n\
    2,\"copy<int, 4>&\",8000,9000,30\n";

fn built_in_guid(home: &Home) -> String {
    let sets = home.json("sets --platform kblgt2");
    let set = items(&sets).iter().find(|set| set["symbol"] == "AsyncCompute").unwrap();
    set["guid"].as_str().unwrap().to_owned()
}

/// An empty IGT recording of Kaby Lake's AsyncCompute.
fn kaby_lake(home: &Home) -> Recording {
    Recording::new(Gpu::KabyLake, "AsyncCompute", &built_in_guid(home))
}

/// One millisecond of a million clocks, in which every counter advances by `count`.
fn advance(recording: &mut Recording, count: u64) -> &mut Recording {
    let counters: Vec<_> = (0..52).map(|position| (position, count)).collect();
    recording.step(Step { ticks: 12_000, clocks: 1_000_000, counters: &counters })
}

/// 2 ms at 25 % busy, 1 ms lost, and 1 ms at 75 %.
fn write_recording_with_a_gap(home: &Home, name: &str) {
    let mut recording = kaby_lake(home);
    advance(advance(recording.switch_to(Some(7)), 250_000), 250_000).lose_buffer();
    advance(advance(&mut recording, 1), 750_000);
    home.write(name, recording.bytes());
}

fn report(home: &Home, arguments: &str) -> Vec<Value> {
    items(&home.json(&format!("report {arguments}"))["rows"]).to_vec()
}

#[track_caller]
fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("not a number: {value}"))
}

#[track_caller]
fn assert_close(actual: f64, expected: f64, relative: f64) {
    assert!((actual - expected).abs() <= relative * expected.abs(), "{actual} is not {expected}");
}

fn text_of(home: &Home, name: &str) -> String {
    std::fs::read_to_string(home.path(name)).unwrap()
}
