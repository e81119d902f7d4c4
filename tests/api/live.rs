use oascope_testkit::{Home, assert_says, each, items};
use serde_json::{Value, json};

use crate::server::{Server, Serving};

fn gpu_time(server: &Server, capture: &Value) -> Value {
    server.call("summary", json!({ "scope": { "capture": capture }, "counters": ["GpuTime"] }))["counters"][0]["value"].take()
}

#[test]
fn a_recording_is_followed_stopped_and_saved() {
    let home = Home::new();
    let server = home.serve(&[]);
    let capture = server.record();
    let params = json!({ "capture": capture });
    let state =
        |info: Value| [info["live"].clone(), info["unsaved"].clone(), info["simulated"].clone()];
    assert_eq!(state(server.call("capture_info", params.clone())), [true, true, true]);
    assert!(gpu_time(&server, &capture).as_u64() > Some(0));
    assert_says(&server.failure("save_capture", params.clone()), &["Stop it first"]);

    assert_eq!(state(server.call("stop_recording", params.clone())), [false, true, true]);
    assert_says(&server.failure("close_capture", params.clone()), &["unsaved: "]);
    std::fs::write(
        home.path("download.oascope"),
        server.download(&server.call("save_capture", params.clone())),
    )
    .unwrap();
    assert_eq!(state(server.call("capture_info", params.clone())), [false, false, true]);

    let report = home.json("report download.oascope");
    assert_eq!(report["rows"][0]["values"]["GpuTime"], gpu_time(&server, &capture));
    assert_eq!(report["warnings"], json!([]));
    server.call("close_capture", params);
    assert_eq!(server.get("unsaved_captures"), json!([]));
    assert_eq!(each(&server.get("recent_files"), "exists"), json!([true]));
}

#[test]
fn a_recording_outlives_a_crash_and_an_interrupt_until_it_is_discarded() {
    let home = Home::new();
    let (crashing, interrupted) = (home.serve(&[]), home.serve(&[]));
    crashing.record();
    interrupted.record();
    let server = home.serve(&[]);
    assert_eq!(server.get("unsaved_captures"), json!([]), "those of running apps are not offered");
    drop(crashing);
    interrupted.interrupt();

    let files = each(&each(&server.get("unsaved_captures"), "file"), "id");
    let [first, second] = items(&files) else { panic!("two are left, not {files}") };
    let info = server.call("open_file", json!({ "file": first }))["captures"][0].take();
    assert!(info["unsaved"] == true && info["reports"].as_u64() > Some(50));
    assert_says(
        &server.failure("discard_unsaved_capture", json!({ "file": first })),
        &["it is open"],
    );
    server.call("close_capture", json!({ "capture": info["id"], "discard": true }));
    server.call("discard_unsaved_capture", json!({ "file": second }));
    assert_eq!(home.path("data/oascope/unsaved").read_dir().unwrap().count(), 0);
}

#[test]
fn discarding_a_live_recording_stops_it() {
    let home = Home::new();
    let server = home.serve(&[]);
    server.call("close_capture", json!({ "capture": server.record(), "discard": true }));
    assert_eq!(server.get("captures"), json!([]));
    assert_eq!(home.path("data/oascope/unsaved").read_dir().unwrap().count(), 0);
}

#[test]
fn a_recording_that_cannot_start_says_why_and_leaves_nothing() {
    let home = Home::new();
    let server = home.serve(&[]);
    let plan = json!({ "device": "sim:ptl", "sets": ["RenderBasik"], "period_ns": 1_000_000 });
    assert_says(&server.failure("start_recording", plan), &["RenderBasic"]);
    assert_eq!([server.get("captures"), server.get("unsaved_captures")], [json!([]), json!([])]);
}

#[test]
fn the_simulator_is_the_default_exactly_when_there_is_no_gpu() {
    let home = Home::new();
    let found = home.serve(&[]).get("devices");
    assert_eq!(found["default_device"] == "sim:ptl", found["no_gpu_reason"]["code"] == "no_gpu");
    assert_eq!(found["workloads"][0], "game");
}
